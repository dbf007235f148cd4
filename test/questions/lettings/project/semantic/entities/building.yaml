name: building
aliases: [block]
source: {table: lettings.buildings}
fields:
  - {name: id}
  - {name: year_built, aliases: [construction year]}
dimensions:
  - {name: name}
  - {name: city, aliases: [town]}
  - {name: has_lift, aliases: [lift, elevator]}
metrics:
  - {name: building_count, agg: count}
