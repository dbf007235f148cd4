name: account
source: {table: bank.accounts}
display: account_number
default_time_field: opened_on
fields:
  - {name: id}
  - {name: account_number}
  - {name: customer_id}
  - {name: balance, description: Last night's balance in pounds. Negative when overdrawn and 0 when closed.}
  - {name: overdraft_limit, description: Empty if no overdraft is arranged.}
  - {name: opened_on, aliases: [opening date], verbs: [opened]}
  - {name: closed_on, aliases: [closing date], verbs: [closed]}
dimensions:
  - {name: account_type}
  - {name: status, aliases: [account status]}
metrics:
  - {name: account_count, agg: count}
  - {name: total_balance, aliases: [balances, funds held], agg: sum, expr: account.balance, format: currency, currency: GBP}
  - {name: average_balance, agg: avg, expr: account.balance, format: currency, currency: GBP}
  - {name: account_closures, aliases: [closures], agg: count, filters: account.status = 'closed', agg_time_field: closed_on, better: lower}
