left: ticket
right: subscriber
on: ticket.subscriber_id = subscriber.id
relationship: many_to_one
verbs: [raised, opened, logged, reported]
