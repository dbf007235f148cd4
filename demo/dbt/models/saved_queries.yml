saved_queries:
  - name: monthly_sales
    label: Monthly sales
    description: The headline figures of the monthly report.
    query_params:
      metrics: [revenue, orders, gross_margin]
      group_by: ["TimeDimension('metric_time', 'month')"]
  - name: top_app_categories
    label: Top categories in the app
    query_params:
      metrics: [revenue]
      group_by: ["Dimension('product__category')"]
      where: ["{{ Dimension('purchase__channel') }} = 'app'"]
      order_by: ["Metric('revenue').descending(True)"]
      limit: 3
  - name: seasonal_stock
    label: Stock by season and warehouse
    query_params:
      metrics: [opening_stock, closing_stock]
      group_by: ["TimeDimension('metric_time', 'season')", "Dimension('stock_count__warehouse')"]
