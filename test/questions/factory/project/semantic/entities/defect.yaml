name: defect
aliases: [NCR, nonconformance]
source: {table: factory.defects}
display: ncr
default_time_field: found_on
fields:
  - {name: id}
  - {name: ncr, aliases: [NCR number]}
  - {name: inspection_id}
  - {name: rework_cost}
  - {name: found_on, verbs: [found, logged, reported]}
  - {name: resolved_on, aliases: [resolution date], verbs: [resolved, closed]}
dimensions:
  - {name: defect_type}
  - {name: severity, order: [minor, major, severe]}
  - {name: root_cause, aliases: [cause]}
metrics:
  - {name: defect_count, agg: count, better: lower}
  - {name: total_rework_cost, aliases: [cost of rework], agg: sum, expr: defect.rework_cost, format: currency, currency: USD, better: lower}
