name: inspection
aliases: [quality check, QC check]
source: {table: factory.inspections}
display: report
default_time_field: inspected_on
fields:
  - {name: id}
  - {name: report, aliases: [report number]}
  - {name: work_order_id}
  - {name: sample_size}
  - {name: inspected_on, aliases: [inspection date], verbs: [inspected]}
dimensions: [{name: inspector}, {name: stage}, {name: result}]
metrics:
  - {name: inspection_count, agg: count}
  - {name: passed_inspections, agg: count, filters: inspection.result = 'passed'}
  - {name: pass_rate, type: ratio, numerator: passed_inspections, denominator: inspection_count, format: percent, better: higher}
