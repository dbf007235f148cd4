name: repair
source: {table: freight.repairs}
default_time_field: repaired_on
fields: [{name: id}, {name: truck_id}, {name: repaired_on, verbs: [repaired]}, {name: cost}]
dimensions: [{name: component}]
metrics:
  - {name: maintenance_spend, aliases: [repair spend], agg: sum, expr: repair.cost, format: currency, currency: USD}
