name: product
aliases: [item]
source: {table: wholesale.products}
display: name
fields:
  - {name: id}
  - {name: sku, aliases: [product code]}
  - {name: category_id}
  - {name: supplier_id}
  - {name: list_price, aliases: [price, case price], description: Dollars for one case.}
  - {name: unit_cost, description: What we pay for one case.}
  - {name: shelf_life, unit: days}
dimensions: [{name: name}, {name: organic}, {name: discontinued}]
metrics:
  - {name: product_count, agg: count}
