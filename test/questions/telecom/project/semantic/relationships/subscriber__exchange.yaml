left: subscriber
right: exchange
on: subscriber.exchange_id = exchange.id
relationship: many_to_one
verbs: [served by, connected to]
