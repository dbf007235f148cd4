name: client
aliases: [company, employer, account]
source: {table: recruiter.clients}
default_time_field: signed_on
fields:
  - {name: id}
  - {name: headcount, aliases: [employees, company size], unit: employees}
  - {name: signed_on, aliases: [signing date], verbs: [signed, won, onboarded]}
dimensions: [{name: name}, {name: sector, aliases: [industry]}]
metrics:
  - {name: client_count, aliases: [new clients], agg: count}
