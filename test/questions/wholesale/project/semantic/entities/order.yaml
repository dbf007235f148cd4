name: order
aliases: [sales order]
source: {table: wholesale.orders}
display: number
default_time_field: ordered_on
fields:
  - {name: id}
  - {name: number, aliases: [order number]}
  - {name: customer_id}
  - {name: warehouse_id}
  - {name: ordered_on, aliases: [order date], verbs: [ordered, placed]}
  - {name: promised_on, aliases: [promised date, due date], verbs: [promised, due]}
  - {name: shipped_on, aliases: [ship date], verbs: [shipped, dispatched]}
  - {name: delivered_on, aliases: [delivery date], verbs: [delivered, arrived]}
  - {name: delivery_fee, aliases: [freight charge]}
dimensions:
  - {name: status}
  - {name: channel, aliases: [order method]}
  - {name: lead_time, aliases: [delivery time], expr: order.delivered_on - order.ordered_on, unit: days}
  - {name: order_total, aliases: [order value], from: order_line, agg: sum, expr: order_line.amount}
metrics:
  - {name: order_count, agg: count}
  - {name: cancelled_orders, aliases: [cancellations], agg: count, filters: order.status = 'cancelled', better: lower}
  - {name: cancellation_rate, type: ratio, numerator: cancelled_orders, denominator: order_count, format: percent, better: lower}
  - name: on_time_rate
    aliases: [on-time delivery rate, OTD]
    description: The share of delivered orders that arrived by the promised date.
    agg: avg
    expr: (order.delivered_on <= order.promised_on)::int
    format: percent
    better: higher
  - {name: average_lead_time, agg: avg, expr: order.delivered_on - order.ordered_on, unit: days, better: lower}
