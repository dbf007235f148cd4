name: check
aliases: [bill, ticket, order]
source: {table: restaurant.checks}
display: check_number
default_time_field: opened_at
population: Real checks, without those rung up in training mode.
population_filter: NOT training
fields:
  - {name: id}
  - {name: check_number}
  - {name: site_id}
  - {name: staff_id}
  - {name: opened_at, verbs: [opened, rung up]}
  - {name: closed_at, verbs: [closed, settled]}
  - {name: covers, description: People at the table. Empty for takeout and delivery.}
  - {name: total, aliases: [check total], description: 'The sum of its lines, before the tip.'}
  - {name: tip, aliases: [gratuity]}
dimensions:
  - {name: daypart, aliases: [meal period, service], order: [lunch, dinner]}
  - {name: order_type}
  - {name: payment_method, aliases: [tender]}
  - {name: promotion, aliases: [promo]}
  - {name: duration, expr: "extract(epoch FROM check.closed_at - check.opened_at) / 60", unit: minutes}
metrics:
  - {name: check_count, aliases: [transactions], agg: count}
  - {name: total_covers, aliases: [covers served], agg: sum, expr: check.covers, better: higher}
  - {name: average_check, aliases: [average ticket, check average], agg: avg, expr: check.total, format: currency, currency: USD, better: higher}
  - {name: check_value, agg: sum, expr: check.total, format: currency, currency: USD}
  - {name: tips, aliases: [gratuities], agg: sum, expr: check.tip, format: currency, currency: USD}
  - {name: tip_rate, aliases: [tip percentage], type: ratio, numerator: tips, denominator: check_value, format: percent, better: higher}
  - name: spend_per_head
    aliases: [spend per cover, per person average, PPA]
    type: ratio
    numerator: check_value
    denominator: total_covers
    filters: check.order_type = 'dine-in'
    format: currency
    currency: USD
    better: higher
  - name: turn_time
    aliases: [table time]
    agg: avg
    expr: check.duration
    filters: check.order_type = 'dine-in'
    unit: minutes
    better: lower
