left: ticket_sale
right: member
on: ticket_sale.member_id = member.id
relationship: many_to_one
verbs: [booked, bought, saw, watched]
