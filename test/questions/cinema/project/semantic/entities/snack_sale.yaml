name: snack_sale
aliases: [concession sale, snack purchase]
source: {table: cinema.snack_sales}
display: receipt
default_time_field: sold_on
fields:
  - {name: id}
  - {name: receipt}
  - {name: snack_id}
  - {name: cinema_id}
  - {name: member_id}
  - {name: quantity}
  - {name: amount}
  - {name: cost}
  - {name: sold_on, verbs: [sold, bought]}
dimensions:
  - {name: payment_method}
metrics:
  - {name: snack_revenue, aliases: [concessions revenue, concessions, snack spend], agg: sum, expr: snack_sale.amount, format: currency, currency: EUR, better: higher}
  - {name: units_sold, aliases: [units, snacks sold], agg: sum, expr: snack_sale.quantity, better: higher}
  - {name: snack_profit, agg: sum, expr: snack_sale.amount - snack_sale.cost, format: currency, currency: EUR, better: higher}
  - {name: snack_margin, aliases: [margin], type: ratio, numerator: snack_profit, denominator: snack_revenue, format: percent, better: higher}
  - {name: spend_per_head, aliases: [SPH], type: ratio, numerator: snack_revenue, denominator: admissions, format: currency, currency: EUR, better: higher}
