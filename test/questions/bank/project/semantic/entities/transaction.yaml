name: transaction
aliases: [txn]
source: {table: bank.transactions}
display: reference
default_time_field: posted_on
fields:
  - {name: id}
  - {name: reference}
  - {name: account_id}
  - {name: amount, description: 'In pounds, and always positive.'}
  - {name: posted_on, aliases: [posting date, transaction date], verbs: [posted]}
dimensions:
  - {name: transaction_type}
  - {name: channel, description: Empty for fees.}
  - {name: merchant_category, description: Only purchases have one.}
  - {name: is_flagged, aliases: [flagged, suspicious]}
metrics:
  - {name: transaction_count, agg: count}
  - {name: transaction_value, agg: sum, expr: transaction.amount, format: currency, currency: GBP}
  - {name: average_transaction_value, aliases: [average transaction size], agg: avg, expr: transaction.amount, format: currency, currency: GBP}
  - {name: inflows, aliases: [money in, amount deposited], agg: sum, expr: transaction.amount, filters: transaction.transaction_type = 'deposit', format: currency, currency: GBP}
  - {name: outflows, aliases: [money out], agg: sum, expr: transaction.amount, filters: transaction.transaction_type <> 'deposit', format: currency, currency: GBP}
  - {name: net_flow, aliases: [net inflow], type: derived, expr: "coalesce({inflows}, 0) - coalesce({outflows}, 0)", format: currency, currency: GBP}
  - {name: card_spend, aliases: [spend, spending], agg: sum, expr: transaction.amount, filters: transaction.transaction_type = 'purchase', format: currency, currency: GBP}
  - {name: fee_income, aliases: [fee revenue], agg: sum, expr: transaction.amount, filters: transaction.transaction_type = 'fee', format: currency, currency: GBP, better: higher}
