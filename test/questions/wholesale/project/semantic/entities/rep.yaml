name: rep
aliases: [sales rep, salesperson, account manager]
source: {table: wholesale.reps}
default_time_field: hired_on
fields:
  - {name: id}
  - {name: hired_on, aliases: [hire date], verbs: [hired]}
dimensions: [{name: name}, {name: territory, aliases: [region]}]
