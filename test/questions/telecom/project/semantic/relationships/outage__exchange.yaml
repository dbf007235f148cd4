left: outage
right: exchange
on: outage.exchange_id = exchange.id
relationship: many_to_one
verbs: [hit, suffered]
