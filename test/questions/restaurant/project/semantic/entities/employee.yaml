name: employee
aliases: [staff, staff member, team member]
source: {table: restaurant.staff}
default_time_field: hired_on
fields:
  - {name: id}
  - {name: site_id}
  - {name: hourly_rate, aliases: [wage, pay rate]}
  - {name: hired_on, aliases: [hire date], verbs: [hired, started]}
  - {name: left_on, aliases: [leaving date], verbs: [left, quit]}
dimensions: [{name: name}, {name: job, aliases: [role, position]}]
metrics:
  - {name: headcount, agg: count, filters: employee.left_on IS NULL}
