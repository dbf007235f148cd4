- question: return rate
  reference_sql: |
    SELECT avg((status = 'returned')::int) FROM shop.orders
    LEFT JOIN shop.customers ON customers.id = customer_id WHERE is_test IS NOT TRUE
- question: net revenue
  reference_sql: |
    SELECT sum(quantity * unit_price) FROM shop.order_lines
    JOIN shop.orders ON orders.id = order_id
    LEFT JOIN shop.customers ON customers.id = customer_id
    WHERE status <> 'returned' AND is_test IS NOT TRUE
