name: hotel
aliases: [property]
source: {table: hotel.hotels}
fields:
  - {name: id}
  - {name: stars, aliases: [star rating], unit: stars}
  - {name: opened_on, aliases: [opening date], verbs: [opened]}
dimensions: [{name: name}, {name: city}]
