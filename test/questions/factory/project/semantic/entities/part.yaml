name: part
aliases: [item, SKU, component]
source: {table: factory.parts}
display: name
fields:
  - {name: id}
  - {name: unit_cost, aliases: [standard cost]}
  - {name: weight, unit: kg}
  - {name: on_hand, aliases: [stock, quantity on hand], unit: units}
  - {name: reorder_point, aliases: [reorder level]}
dimensions:
  - {name: name}
  - {name: part_number}
  - {name: family, aliases: [product family, product line]}
  - {name: material}
  - {name: is_critical}
metrics:
  - {name: inventory_value, aliases: [stock value], agg: sum, expr: part.on_hand * part.unit_cost, format: currency, currency: USD}
