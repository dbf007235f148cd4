name: order_lines
aliases: [line item]
grain: one row for each product in an order
source: {table: shop.order_lines}
primary_key: [order_id, line_number]
fields:
  - {name: order_id}
  - {name: line_number}
  - {name: product_id}
  - {name: quantity}
  - {name: unit_price}
metrics:
  - name: revenue
    aliases: [turnover, spend, spent]
    description: What customers paid for goods, after coupons and before returns and shipping.
    agg: sum
    expr: order_lines.quantity * order_lines.unit_price
    format: currency
    currency: EUR
    better: higher
  - name: units_sold
    aliases: [best selling]
    agg: sum
    expr: order_lines.quantity
    better: higher
  - {name: baskets, agg: count_distinct, expr: order_lines.order_id}
  - name: average_order_value
    aliases: [AOV]
    type: ratio
    numerator: revenue
    denominator: baskets
    format: currency
    currency: EUR
  - name: revenue_per_buyer
    type: ratio
    numerator: revenue
    denominator: buyers
    format: currency
    currency: EUR
  - name: trailing_revenue
    description: Revenue of the last 28 days.
    type: cumulative
    of: revenue
    window: 28 days
  - name: refunds
    agg: sum
    expr: order_lines.quantity * order_lines.unit_price
    filters: "orders.status = 'returned'"
    format: currency
    currency: EUR
  - name: net_revenue
    description: Revenue less refunds.
    type: derived
    expr: "{revenue} - coalesce({refunds}, 0)"
    format: currency
    currency: EUR
  - name: gross_profit
    agg: sum
    expr: order_lines.quantity * (order_lines.unit_price - products.unit_cost)
    format: currency
    currency: EUR
    better: higher
