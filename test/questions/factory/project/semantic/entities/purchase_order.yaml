name: purchase_order
aliases: [PO, purchase]
grain: one row for each order of one part from a supplier
source: {table: factory.purchase_orders}
display: number
default_time_field: ordered_on
fields:
  - {name: id}
  - {name: number, aliases: [PO number]}
  - {name: supplier_id}
  - {name: part_id}
  - {name: plant_id}
  - {name: quantity}
  - {name: unit_price}
  - {name: ordered_on, aliases: [order date], verbs: [ordered, placed, raised]}
  - {name: promised_on, aliases: [promise date], verbs: [promised, due, expected]}
  - {name: received_on, aliases: [receipt date, delivery date], verbs: [received, delivered, arrived]}
dimensions:
  - {name: status}
  - {name: buyer}
  - {name: value, aliases: [amount], expr: purchase_order.quantity * purchase_order.unit_price}
  - {name: lead_time, expr: purchase_order.received_on - purchase_order.ordered_on, unit: days}
metrics:
  - {name: po_count, agg: count}
  - name: spend
    aliases: [purchasing spend, purchase spend]
    agg: sum
    expr: purchase_order.value
    filters: purchase_order.status <> 'cancelled'
    format: currency
    currency: USD
  - {name: average_lead_time, agg: avg, expr: purchase_order.lead_time, unit: days, better: lower}
  - {name: deliveries, agg: count, filters: purchase_order.status = 'received', agg_time_field: received_on}
  - {name: on_time_deliveries, agg: count, filters: purchase_order.received_on <= purchase_order.promised_on, agg_time_field: received_on}
  - name: on_time_delivery_rate
    aliases: [OTD, on-time delivery]
    type: ratio
    numerator: on_time_deliveries
    denominator: deliveries
    format: percent
    better: higher
