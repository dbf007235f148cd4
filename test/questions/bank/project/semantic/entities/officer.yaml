name: officer
aliases: [loan officer, underwriter]
source: {table: bank.officers}
fields:
  - {name: id}
  - {name: hired_on, aliases: [hire date], verbs: [hired]}
dimensions:
  - {name: name}
  - {name: grade, order: [junior, senior, principal]}
