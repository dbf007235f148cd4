name: order_line
aliases: [line, line item]
grain: one row for each product on an order. A cancelled order has none.
source: {table: wholesale.order_lines}
fields:
  - {name: id}
  - {name: order_id}
  - {name: product_id}
  - {name: quantity, aliases: [qty], unit: cases}
  - {name: unit_price}
  - {name: discount, description: A fraction of the unit price.}
  - {name: amount, description: After the discount.}
  - {name: cost}
metrics:
  - {name: sales, aliases: [revenue, turnover, spend], agg: sum, expr: order_line.amount, format: currency, currency: USD, better: higher}
  - {name: cases_sold, aliases: [cases, volume, units sold], agg: sum, expr: order_line.quantity, unit: cases, better: higher}
  - {name: cogs, label: COGS, aliases: [cost of goods sold], agg: sum, expr: order_line.cost, format: currency, currency: USD}
  - {name: gross_profit, aliases: [profit, GP], type: derived, expr: "{sales} - {cogs}", format: currency, currency: USD, better: higher}
  - {name: gross_margin, aliases: [margin], type: ratio, numerator: gross_profit, denominator: sales, format: percent, better: higher}
  - {name: billed_orders, agg: count_distinct, expr: order_line.order_id}
  - {name: average_order_value, aliases: [AOV], type: ratio, numerator: sales, denominator: billed_orders, format: currency, currency: USD, better: higher}
  - {name: average_discount, agg: avg, expr: order_line.discount, format: percent}
