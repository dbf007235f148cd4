name: damage_report
aliases: [damage, incident]
source: {table: carhire.damage_reports}
display: report_no
default_time_field: reported_on
fields:
  - {name: id}
  - {name: report_no, aliases: [report number]}
  - {name: rental_id}
  - {name: repair_cost}
  - {name: recovered, description: What the hirer or an insurer paid back.}
  - {name: reported_on, aliases: [report date], verbs: [reported, logged, filed]}
  - {name: repaired_on, aliases: [repair date], verbs: [repaired, fixed]}
dimensions:
  - {name: damage_type}
  - {name: severity, order: [minor, moderate, severe]}
  - {name: liability, aliases: [fault], description: Empty until it is decided.}
metrics:
  - {name: damage_count, agg: count, better: lower}
  - {name: damage_cost, aliases: [repair spend], agg: sum, expr: damage_report.repair_cost, format: currency, currency: GBP, better: lower}
  - {name: amount_recovered, aliases: [recoveries], agg: sum, expr: damage_report.recovered, format: currency, currency: GBP}
  - {name: recovery_rate, type: ratio, numerator: amount_recovered, denominator: damage_cost, format: percent, better: higher}
