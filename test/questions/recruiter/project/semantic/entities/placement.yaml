name: placement
aliases: [deal, hire]
source: {table: recruiter.placements}
display: reference
default_time_field: placed_on
fields:
  - {name: id}
  - {name: reference}
  - {name: application_id}
  - {name: salary, aliases: [starting salary, agreed salary]}
  - {name: fee}
  - {name: placed_on, aliases: [placement date], verbs: [placed, made]}
  - {name: start_date, verbs: [started, starts]}
  - {name: paid_on, aliases: [payment date], verbs: [paid]}
metrics:
  - {name: placement_count, agg: count, better: higher}
  - {name: billings, aliases: [fee income, revenue, total fees, billed], agg: sum, expr: placement.fee, format: currency, currency: GBP, better: higher}
  - {name: average_fee, aliases: [average deal size], agg: avg, expr: placement.fee, format: currency, currency: GBP}
  - {name: salaries_placed, agg: sum, expr: placement.salary, format: currency, currency: GBP}
  - {name: fee_rate, aliases: [fee percentage], type: ratio, numerator: billings, denominator: salaries_placed, format: percent, better: higher}
  - {name: cash_collected, agg: sum, expr: placement.fee, filters: placement.paid_on IS NOT NULL, agg_time_field: paid_on, format: currency, currency: GBP}
