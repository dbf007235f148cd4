left: contract
right: subscriber
on: contract.subscriber_id = subscriber.id
relationship: many_to_one
verbs: [signed, holds]
