name: site
aliases: [restaurant, location, store]
source: {table: restaurant.sites}
fields:
  - {name: id}
  - {name: seats, aliases: [capacity], unit: seats}
  - {name: opened_on, aliases: [opening date], verbs: [opened]}
dimensions: [{name: name}, {name: city}, {name: has_patio, aliases: [patio]}]
