name: shipper
aliases: [customer, account]
source: {table: freight.shippers}
default_time_field: signed_on
fields:
  - {name: id}
  - {name: credit_limit}
  - {name: signed_on, aliases: [signing date], verbs: [signed, onboarded]}
dimensions:
  - {name: name}
  - {name: industry}
  - {name: tier, order: [bronze, silver, gold]}
