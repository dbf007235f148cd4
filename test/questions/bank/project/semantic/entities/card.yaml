name: card
source: {table: bank.cards}
display: serial
default_time_field: issued_on
fields:
  - {name: id}
  - {name: serial}
  - {name: account_id}
  - {name: credit_limit, description: Only credit cards have one.}
  - {name: issued_on, aliases: [issue date], verbs: [issued]}
  - {name: expires_on, aliases: [expiry date], verbs: [expires, expired, expiring]}
dimensions:
  - {name: card_type}
  - {name: network, aliases: [scheme]}
  - {name: is_blocked, aliases: [blocked]}
metrics:
  - {name: card_count, agg: count}
