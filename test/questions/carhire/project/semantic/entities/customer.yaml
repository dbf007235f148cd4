name: customer
aliases: [renter, driver, client]
source: {table: carhire.customers}
default_time_field: registered_on
fields:
  - {name: id}
  - {name: age, unit: years}
  - {name: penalty_points, aliases: [licence points, points]}
  - {name: phone, aliases: [phone number, mobile number]}
  - {name: registered_on, aliases: [registration date], verbs: [registered, signed up, joined]}
dimensions:
  - {name: name}
  - {name: account_type, aliases: [customer type, segment]}
  - {name: company, aliases: [employer], description: Only corporate customers have one.}
  - {name: country}
  - {name: blacklisted, aliases: [banned]}
metrics:
  - {name: customer_count, agg: count}
