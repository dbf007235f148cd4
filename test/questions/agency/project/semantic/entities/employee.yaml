name: employee
aliases: [consultant, staff, staff member, person]
source: {table: agency.employees}
default_time_field: hired_on
fields:
  - {name: id}
  - {name: manager_id}
  - {name: hourly_rate, aliases: [charge-out rate, billing rate], description: 'What a client pays for an hour, in pounds.'}
  - {name: hired_on, aliases: [hire date], verbs: [hired, joined]}
  - {name: left_on, aliases: [leaving date], verbs: [left, resigned]}
dimensions:
  - {name: name}
  - {name: grade, aliases: [level, seniority], order: [analyst, associate, senior associate, principal, partner]}
  - {name: practice, aliases: [department, service line]}
  - {name: office, aliases: [location]}
metrics:
  - {name: headcount, agg: count, filters: employee.left_on IS NULL, description: People who work here now.}
  - {name: hires, aliases: [new hires, joiners], agg: count}
  - {name: leavers, agg: count, filters: employee.left_on IS NOT NULL, agg_time_field: left_on, better: lower}
