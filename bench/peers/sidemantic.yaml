models:
  - name: orders
    table: shop.orders
    primary_key: id
    dimensions:
      - {name: ordered_at, type: time, granularity: day}
      - {name: ship_country, type: categorical}
      - {name: channel, type: categorical}
    metrics:
      - {name: order_count, agg: count}
  - name: order_lines
    table: shop.order_lines
    primary_key: [order_id, line_number]
    relationships:
      - {name: orders, type: many_to_one, foreign_key: order_id}
      - {name: products, type: many_to_one, foreign_key: product_id}
    metrics:
      - {name: revenue, agg: sum, sql: quantity * unit_price}
  - name: products
    table: shop.products
    primary_key: id
    dimensions:
      - {name: name, type: categorical}
