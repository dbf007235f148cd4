name: stock_counts
grain: one row for each product in each warehouse, every Monday
source: {table: shop.stock_counts}
primary_key: [counted_on, warehouse_id, product_id]
default_time_field: counted_on
fields: [{name: counted_on}, {name: warehouse_id}, {name: product_id}, {name: units}]
metrics:
  - name: stock
    aliases: [units in stock, units on hand]
    agg: sum
    expr: stock_counts.units
    additivity: level
  - name: stock_value
    description: The stock at cost.
    agg: sum
    expr: stock_counts.units * products.unit_cost
    additivity: level
    format: currency
    currency: EUR
