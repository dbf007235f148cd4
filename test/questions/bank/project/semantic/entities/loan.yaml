name: loan
aliases: [loan application, application]
grain: one row for each application, whether or not it was approved
source: {table: bank.loans}
display: loan_number
default_time_field: applied_on
fields:
  - {name: id}
  - {name: loan_number}
  - {name: customer_id}
  - {name: officer_id}
  - {name: amount, aliases: [loan amount, loan size]}
  - {name: interest_rate, aliases: [APR], unit: percent}
  - {name: term_months, aliases: [term], unit: months}
  - {name: outstanding, aliases: [amount owed]}
  - {name: days_past_due, aliases: [DPD, days overdue], unit: days}
  - {name: applied_on, aliases: [application date], verbs: [applied, submitted]}
  - {name: approved_on, aliases: [approval date], verbs: [approved, granted]}
dimensions:
  - {name: product, aliases: [loan type, loan product]}
  - {name: status, aliases: [loan status]}
  - {name: days_to_approve, aliases: [approval time], expr: loan.approved_on - loan.applied_on, unit: days}
metrics:
  - {name: loan_count, aliases: [applications], agg: count}
  - {name: approved_loans, aliases: [approvals], agg: count, filters: loan.approved_on IS NOT NULL, agg_time_field: approved_on}
  - name: amount_lent
    aliases: [lending, new lending]
    agg: sum
    expr: loan.amount
    filters: loan.approved_on IS NOT NULL
    agg_time_field: approved_on
    format: currency
    currency: GBP
    better: higher
  - {name: loan_book, aliases: [total outstanding, exposure], agg: sum, expr: loan.outstanding, format: currency, currency: GBP}
  - name: approval_rate
    description: Approved as a share of decided applications, by the date of application.
    agg: avg
    expr: (loan.status <> 'rejected')::int
    filters: loan.status <> 'pending'
    format: percent
  - name: default_rate
    description: Defaulted as a share of approved loans.
    agg: avg
    expr: (loan.status = 'defaulted')::int
    filters: loan.approved_on IS NOT NULL
    format: percent
    better: lower
