name: repair
aliases: [repair request, job, maintenance request, ticket]
source: {table: lettings.repair_requests}
display: reference
default_time_field: reported_on
fields:
  - {name: id}
  - {name: reference}
  - {name: unit_id}
  - {name: contractor_id}
  - {name: reported_on, verbs: [reported, raised, logged]}
  - {name: completed_on, aliases: [completion date], verbs: [completed, fixed, finished, closed]}
  - {name: cost}
  - {name: rating, aliases: [satisfaction score], description: 'From 1 to 5, if the tenant gave one.'}
dimensions:
  - {name: category, aliases: [repair type]}
  - {name: priority, order: [low, medium, high, emergency]}
  - {name: status}
  - {name: days_to_fix, aliases: [time to fix, turnaround], expr: repair.completed_on - repair.reported_on, unit: days}
metrics:
  - {name: repair_count, agg: count}
  - {name: repair_spend, aliases: [maintenance spend, repair costs, maintenance costs], agg: sum, expr: repair.cost, agg_time_field: completed_on, format: currency, currency: GBP, better: lower}
  - {name: average_repair_cost, agg: avg, expr: repair.cost, agg_time_field: completed_on, format: currency, currency: GBP}
  - {name: average_days_to_fix, aliases: [average turnaround], agg: avg, expr: repair.days_to_fix, unit: days, better: lower}
  - {name: average_rating, aliases: [tenant satisfaction], agg: avg, expr: repair.rating, better: higher}
