name: orders
aliases: [purchase]
grain: one row for each checkout
source: {table: shop.orders}
primary_key: id
default_time_field: ordered_at
fields:
  - {name: id}
  - {name: customer_id}
  - {name: ordered_at, aliases: [order date]}
  - {name: shipped_at, aliases: [shipping date], timezone: UTC}
  - {name: status}
  - {name: channel}
  - {name: ship_country}
  - {name: coupon}
  - {name: shipping_fee}
dimensions:
  - {name: status}
  - {name: channel}
  - {name: coupon}
  - name: ship_country
    aliases: [country, destination]
    description: Where the parcel went, as an ISO 3166 code.
metrics:
  - {name: order_count, agg: count}
  - name: shipments
    description: Orders that have left the warehouse, dated by when they left.
    agg: count
    expr: orders.shipped_at
    agg_time_field: shipped_at
  - name: buyers
    aliases: [active customers]
    agg: count_distinct
    expr: orders.customer_id
  - name: shipping_income
    agg: sum
    expr: orders.shipping_fee
    format: currency
    currency: EUR
  - {name: return_count, agg: count, filters: "orders.status = 'returned'"}
  - name: return_rate
    type: ratio
    numerator: return_count
    denominator: order_count
    format: percent
    better: lower
