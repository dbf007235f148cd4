name: branch
source: {table: bank.branches}
fields:
  - {name: id}
  - {name: headcount, aliases: [staff count]}
  - {name: opened_on, aliases: [opening date], verbs: [opened]}
dimensions: [{name: name}, {name: city}, {name: region}]
