left: ticket
right: engineer
on: ticket.engineer_id = engineer.id
relationship: many_to_one
verbs: [assigned to, handled, resolved, closed]
