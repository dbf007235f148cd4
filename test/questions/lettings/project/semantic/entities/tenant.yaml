name: tenant
aliases: [renter, resident]
source: {table: lettings.tenants}
fields:
  - {name: id}
  - {name: annual_income, aliases: [income, salary]}
  - {name: email, aliases: [email address]}
  - {name: phone, aliases: [phone number, mobile]}
dimensions:
  - {name: name}
  - {name: employment, aliases: [employment status]}
  - {name: has_pets, aliases: [pets]}
metrics:
  - {name: tenant_count, agg: count}
