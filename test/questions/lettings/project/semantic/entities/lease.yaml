name: lease
aliases: [tenancy, tenancy agreement]
source: {table: lettings.leases}
display: reference
default_time_field: start_date
fields:
  - {name: id}
  - {name: reference}
  - {name: unit_id}
  - {name: tenant_id}
  - {name: signed_on, verbs: [signed]}
  - {name: start_date, aliases: [move-in date], verbs: [started, began, moved in]}
  - {name: end_date, aliases: [expiry date], verbs: [ended, expired, moved out, terminated]}
  - {name: term_months, aliases: [term, lease length], unit: months}
  - {name: monthly_rent, aliases: [rent]}
  - {name: deposit}
dimensions:
  - {name: status}
metrics:
  - {name: lease_count, aliases: [new lets], agg: count}
  - {name: average_rent, agg: avg, expr: lease.monthly_rent, format: currency, currency: GBP}
  - {name: rent_roll, description: Monthly rent of the active leases., agg: sum, expr: lease.monthly_rent, filters: lease.status = 'active', format: currency, currency: GBP}
  - {name: deposits_held, agg: sum, expr: lease.deposit, filters: lease.status = 'active', format: currency, currency: GBP}
