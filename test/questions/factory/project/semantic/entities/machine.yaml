name: machine
aliases: [asset, equipment]
source: {table: factory.machines}
display: tag
fields:
  - {name: id}
  - {name: plant_id}
  - {name: installed_on, aliases: [install date], verbs: [installed, commissioned]}
  - {name: last_serviced_on, aliases: [last service, last service date], verbs: [serviced]}
dimensions:
  - {name: tag, aliases: [asset tag]}
  - {name: machine_type}
  - {name: make, aliases: [brand, manufacturer]}
metrics:
  - {name: machine_count, agg: count}
