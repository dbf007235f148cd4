name: invoice
aliases: [bill]
source: {table: agency.invoices}
display: number
default_time_field: issued_on
fields:
  - {name: id}
  - {name: number, aliases: [invoice number]}
  - {name: project_id}
  - {name: issued_on, aliases: [invoice date, issue date], verbs: [issued, raised, sent, invoiced]}
  - {name: due_on, aliases: [due date], verbs: [due]}
  - {name: paid_on, aliases: [payment date], verbs: [paid, settled]}
  - {name: amount, aliases: [value]}
dimensions:
  - {name: status}
  - {name: days_to_pay, aliases: [payment time], expr: invoice.paid_on - invoice.issued_on, unit: days}
metrics:
  - {name: invoice_count, agg: count}
  - {name: revenue, aliases: [billings, fees, amount invoiced], agg: sum, expr: invoice.amount, format: currency, currency: GBP, better: higher}
  - name: cash_collected
    aliases: [collections, cash received]
    agg: sum
    expr: invoice.amount
    filters: invoice.status = 'paid'
    agg_time_field: paid_on
    format: currency
    currency: GBP
  - name: outstanding_balance
    aliases: [receivables, amount owed]
    agg: sum
    expr: invoice.amount
    filters: invoice.paid_on IS NULL
    format: currency
    currency: GBP
    better: lower
  - {name: average_invoice_value, agg: avg, expr: invoice.amount, format: currency, currency: GBP}
  - {name: average_days_to_pay, agg: avg, expr: invoice.paid_on - invoice.issued_on, unit: days, better: lower}
