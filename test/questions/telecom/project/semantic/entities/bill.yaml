name: bill
aliases: [invoice]
description: Monthly bills, from January 2024.
source: {table: telecom.bills}
display: bill_no
default_time_field: issued_on
fields:
  - {name: id}
  - {name: bill_no, aliases: [bill number, invoice number]}
  - {name: contract_id}
  - {name: issued_on, aliases: [bill date], verbs: [issued, billed, sent]}
  - {name: due_on, aliases: [due date], verbs: [due]}
  - {name: paid_on, aliases: [payment date], verbs: [paid, settled]}
  - {name: amount, aliases: [value], description: 'What is to be paid, after any credit.'}
  - {name: credit, aliases: [goodwill credit]}
  - {name: data_gb, aliases: [data used], unit: GB, description: Empty if the meter gave no reading.}
metrics:
  - {name: bill_count, agg: count}
  - {name: revenue, aliases: [billings, amount billed], agg: sum, expr: bill.amount, format: currency, currency: GBP, better: higher}
  - {name: cash_collected, aliases: [collections], agg: sum, expr: bill.amount, filters: bill.paid_on IS NOT NULL, agg_time_field: paid_on, format: currency, currency: GBP}
  - {name: outstanding_balance, aliases: [debt, amount owed], agg: sum, expr: bill.amount, filters: bill.paid_on IS NULL, format: currency, currency: GBP, better: lower}
  - {name: credits_given, aliases: [compensation], agg: sum, expr: bill.credit, format: currency, currency: GBP}
  - {name: arpu, label: ARPU, aliases: [average bill], description: Revenue for each line for each month., type: ratio, numerator: revenue, denominator: bill_count, format: currency, currency: GBP, better: higher}
  - {name: data_usage, aliases: [usage, traffic], agg: sum, expr: bill.data_gb, unit: GB}
