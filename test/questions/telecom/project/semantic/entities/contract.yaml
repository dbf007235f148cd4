name: contract
aliases: [subscription]
grain: one row for each line that a subscriber has taken
source: {table: telecom.contracts}
display: contract_no
default_time_field: started_on
valid: {from: started_on, to: cancelled_on}
fields:
  - {name: id}
  - {name: contract_no, aliases: [contract number]}
  - {name: subscriber_id}
  - {name: package_id}
  - {name: monthly_fee, aliases: [fee, monthly charge]}
  - {name: signed_on, aliases: [signing date], verbs: [signed, sold]}
  - {name: started_on, aliases: [start date, activation date], verbs: [started, activated, went live]}
  - {name: renewal_on, aliases: [renewal date], verbs: [renew, expire, up for renewal], description: The end of the minimum term. The contract rolls on after it.}
  - {name: cancelled_on, aliases: [cancellation date], verbs: [cancelled, churned, ceased]}
dimensions:
  - {name: sales_channel, aliases: [channel]}
  - {name: term_months, aliases: [term, minimum term, contract length], unit: months}
  - {name: cancellation_reason, aliases: [churn reason]}
  - {name: status, aliases: [contract status], expr: "CASE WHEN contract.cancelled_on IS NULL THEN 'active' ELSE 'cancelled' END"}
metrics:
  - {name: activations, aliases: [gross adds], agg: count, agg_time_field: started_on, better: higher}
  - {name: cancellations, aliases: [churn, disconnections], agg: count, filters: contract.cancelled_on IS NOT NULL, agg_time_field: cancelled_on, better: lower}
  - {name: net_adds, type: derived, expr: "{activations} - {cancellations}", better: higher}
  - {name: live_lines, aliases: [installed base], agg: count, additivity: level}
  - {name: mrr, label: MRR, aliases: [monthly recurring revenue], agg: sum, expr: contract.monthly_fee, additivity: level, format: currency, currency: GBP, better: higher}
