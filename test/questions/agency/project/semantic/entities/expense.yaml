name: expense
aliases: [expense claim, claim]
source: {table: agency.expenses}
display: reference
default_time_field: submitted_on
fields:
  - {name: id}
  - {name: reference}
  - {name: employee_id}
  - {name: project_id, description: NULL for overheads.}
  - {name: amount}
  - {name: submitted_on, aliases: [claim date], verbs: [submitted, claimed, filed]}
  - {name: reimbursed_on, aliases: [reimbursement date], verbs: [reimbursed]}
dimensions:
  - {name: category, aliases: [expense type]}
  - {name: status}
metrics:
  - {name: claim_count, agg: count}
  - {name: expense_total, aliases: [total expenses, expense spend, spend], agg: sum, expr: expense.amount, format: currency, currency: GBP, better: lower}
  - {name: rejected_claims, agg: count, filters: expense.status = 'rejected', better: lower}
  - {name: rejection_rate, type: ratio, numerator: rejected_claims, denominator: claim_count, format: percent, better: lower}
