name: products
aliases: [item]
source: {table: shop.products}
primary_key: id
fields:
  - {name: id}
  - {name: name}
  - {name: category_id}
  - {name: list_price, aliases: [price]}
  - {name: unit_cost}
  - {name: weight_kg, aliases: [weight]}
dimensions:
  - {name: name}
  - name: price_band
    order: [budget, standard, premium]
    expr: >-
      CASE WHEN products.list_price < 50 THEN 'budget'
      WHEN products.list_price < 200 THEN 'standard' ELSE 'premium' END
