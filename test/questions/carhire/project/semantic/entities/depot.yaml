name: depot
aliases: [branch, location]
source: {table: carhire.depots}
fields:
  - {name: id}
  - {name: parking_spaces, aliases: [spaces]}
  - {name: opened_on, aliases: [opening date], verbs: [opened]}
dimensions:
  - {name: name}
  - {name: region}
  - {name: site_type, aliases: [depot type]}
