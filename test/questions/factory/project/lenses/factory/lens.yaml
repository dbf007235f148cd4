name: factory
description: Production, quality, downtime and purchasing across the plants.
timezone: America/Chicago
select:
  entities: "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: OEE, aliases: [overall equipment effectiveness], reason: ideal cycle times are not in this database}
not_for:
  - {ask: wages and overtime}
