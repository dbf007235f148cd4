sources:
  - name: shop
    tables:
      - name: categories
      - name: customers
      - name: order_lines
      - name: orders
      - name: products
      - name: stock_counts
      - name: warehouses
