left: ticket_sale
right: showing
on: ticket_sale.showing_id = showing.id
relationship: many_to_one
verbs: [booked for, attended]
