- question: return rate
  reference_sql: SELECT avg((status = 'returned')::int) FROM shop.orders
- question: net revenue
  reference_sql: |
    SELECT sum(quantity * unit_price) FROM shop.order_lines
    JOIN shop.orders ON orders.id = order_id WHERE status <> 'returned'
