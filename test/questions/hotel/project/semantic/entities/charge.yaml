name: charge
aliases: [extra]
grain: one row for each item posted to a booking's bill
source: {table: hotel.charges}
default_time_field: posted_on
fields:
  - {name: id}
  - {name: booking_id}
  - {name: price}
  - {name: posted_on, aliases: [posting date], verbs: [posted, charged]}
dimensions: [{name: category, aliases: [outlet]}]
metrics:
  - {name: charge_count, agg: count}
  - name: extras_revenue
    aliases: [ancillary revenue, extras spend]
    agg: sum
    expr: charge.price
    format: currency
    currency: EUR
    better: higher
