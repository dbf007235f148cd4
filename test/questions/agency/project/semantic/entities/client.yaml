name: client
aliases: [customer, account]
source: {table: agency.clients}
default_time_field: signed_on
fields:
  - {name: id}
  - {name: contact_email, aliases: [email]}
  - {name: signed_on, aliases: [signing date], verbs: [signed, won, onboarded]}
dimensions:
  - {name: name}
  - {name: industry, aliases: [sector]}
  - {name: country}
  - {name: tier, order: [bronze, silver, gold]}
metrics:
  - {name: client_count, agg: count}
