name: payment
aliases: [rent payment, instalment]
grain: one row for each month's rent on a lease, paid or not
source: {table: lettings.rent_payments}
display: reference
default_time_field: due_on
fields:
  - {name: id}
  - {name: reference}
  - {name: lease_id}
  - {name: due_on, aliases: [due date], verbs: [due]}
  - {name: paid_on, aliases: [payment date], verbs: [paid, received, collected]}
  - {name: amount_due}
  - {name: amount_paid}
dimensions:
  - {name: method, aliases: [payment method]}
  - {name: days_late, expr: "CASE WHEN payment.paid_on > payment.due_on THEN payment.paid_on - payment.due_on END", unit: days}
metrics:
  - {name: payment_count, agg: count}
  - {name: rent_due, aliases: [rent billed, rent charged], agg: sum, expr: payment.amount_due, format: currency, currency: GBP}
  - {name: rent_collected, aliases: [rent received, rental income], agg: sum, expr: payment.amount_paid, agg_time_field: paid_on, format: currency, currency: GBP, better: higher}
  - {name: arrears, aliases: [rent owed, outstanding rent, unpaid rent], agg: sum, expr: payment.amount_due - payment.amount_paid, format: currency, currency: GBP, better: lower}
  - {name: collection_rate, type: derived, expr: "1 - {arrears} / {rent_due}", format: percent, better: higher}
  - {name: management_fees, aliases: [fee income], description: A tenth of the rent collected., agg: sum, expr: payment.amount_paid * 0.1, agg_time_field: paid_on, format: currency, currency: GBP}
