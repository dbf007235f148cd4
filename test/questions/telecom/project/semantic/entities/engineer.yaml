name: engineer
aliases: [technician, tech]
source: {table: telecom.engineers}
fields:
  - {name: id}
  - {name: supervisor_id}
  - {name: hourly_rate}
  - {name: hired_on, aliases: [hire date], verbs: [hired, recruited]}
dimensions:
  - {name: name}
  - {name: team}
  - {name: grade, order: [apprentice, junior, senior, principal]}
metrics:
  - {name: headcount, agg: count}
