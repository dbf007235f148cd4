project_configuration:
  time_spines:
    - node_relation: {schema_name: shop, alias: days}
      primary_column: {name: day, time_granularity: day}
---
semantic_model:
  name: orders
  node_relation: {schema_name: shop, alias: orders}
  defaults: {agg_time_dimension: ordered_at}
  entities:
    - {name: purchase, type: primary, expr: id}
  dimensions:
    - {name: ordered_at, type: time, type_params: {time_granularity: day}}
    - {name: ship_country, type: categorical}
    - {name: channel, type: categorical}
  measures:
    - {name: order_count, agg: sum, expr: "1", create_metric: true}
---
# Every measure needs a time on its own model. None of the queries reads this one.
semantic_model:
  name: order_lines
  node_relation: {schema_name: shop, alias: order_lines}
  defaults: {agg_time_dimension: sold_on}
  primary_entity: line
  entities:
    - {name: purchase, type: foreign, expr: order_id}
    - {name: product, type: foreign, expr: product_id}
  dimensions:
    - {name: sold_on, type: time, expr: current_date, type_params: {time_granularity: day}}
  measures:
    - {name: revenue, agg: sum, expr: quantity * unit_price, create_metric: true}
---
semantic_model:
  name: products
  node_relation: {schema_name: shop, alias: products}
  entities:
    - {name: product, type: primary, expr: id}
  dimensions:
    - {name: name, type: categorical}
