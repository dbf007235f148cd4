name: lease
grain: one row for each stay in a hall of residence
source: {table: college.leases}
default_time_field: starts_on
valid: {from: starts_on, to: ends_on}
fields:
  - {name: id}
  - {name: student_id}
  - {name: rent, description: For one month.}
  - {name: starts_on, aliases: [start date], verbs: [started]}
  - {name: ends_on, aliases: [end date], verbs: [ended]}
dimensions: [{name: hall, aliases: [residence, dorm]}]
metrics:
  - {name: occupancy, aliases: [occupied beds], agg: count, additivity: level}
  - {name: rent_roll, agg: sum, expr: lease.rent, additivity: level, format: currency, currency: CAD}
