name: complaint
aliases: [case]
source: {table: bank.complaints}
display: case_number
default_time_field: received_on
fields:
  - {name: id}
  - {name: case_number}
  - {name: customer_id}
  - {name: compensation, description: Only upheld complaints have any.}
  - {name: received_on, verbs: [received, raised, logged]}
  - {name: resolved_on, aliases: [resolution date], verbs: [resolved, settled]}
dimensions:
  - {name: category, aliases: [reason, complaint type]}
  - {name: severity, order: [low, medium, high, critical]}
  - {name: outcome, description: Empty until the complaint is resolved.}
  - {name: days_to_resolve, aliases: [resolution time], expr: complaint.resolved_on - complaint.received_on, unit: days}
metrics:
  - {name: complaint_count, agg: count, better: lower}
  - {name: compensation_paid, aliases: [redress], agg: sum, expr: complaint.compensation, agg_time_field: resolved_on, format: currency, currency: GBP, better: lower}
  - {name: average_resolution_time, agg: avg, expr: complaint.days_to_resolve, unit: days, better: lower}
  - {name: upheld_complaints, agg: count, filters: complaint.outcome = 'upheld'}
  - {name: decided_complaints, agg: count, filters: complaint.outcome IS NOT NULL}
  - {name: uphold_rate, type: ratio, numerator: upheld_complaints, denominator: decided_complaints, format: percent, better: lower}
