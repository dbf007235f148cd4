name: customer
aliases: [account, client]
source: {table: wholesale.customers}
default_time_field: opened_on
fields:
  - {name: id}
  - {name: rep_id}
  - {name: credit_limit}
  - {name: phone, aliases: [phone number]}
  - {name: opened_on, aliases: [opening date], verbs: [opened, signed up, joined]}
dimensions:
  - {name: name}
  - {name: segment, aliases: [customer type, business type]}
  - {name: city}
  - {name: payment_terms, aliases: [terms]}
  - {name: on_credit_hold, aliases: [credit hold]}
metrics:
  - {name: new_customers, aliases: [new accounts], agg: count}
