name: cinema
aliases: [site, venue]
source: {table: cinema.cinemas}
fields:
  - {name: id}
  - {name: opened_on, aliases: [opening date], verbs: [opened]}
dimensions: [{name: name}, {name: city}, {name: manager}]
