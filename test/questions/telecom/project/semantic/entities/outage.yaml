name: outage
aliases: [network incident]
source: {table: telecom.outages}
display: reference
default_time_field: started_at
fields:
  - {name: id}
  - {name: reference}
  - {name: exchange_id}
  - {name: engineer_id}
  - {name: lines_affected}
  - {name: started_at, aliases: [start time], verbs: [started, began, happened]}
  - {name: restored_at, aliases: [end time], verbs: [restored, ended]}
dimensions:
  - {name: cause, aliases: [root cause]}
  - {name: planned}
  - {name: duration, aliases: [outage length], expr: "extract(epoch FROM outage.restored_at - outage.started_at) / 60", unit: minutes}
metrics:
  - {name: outage_count, agg: count, better: lower}
  - {name: downtime, agg: sum, expr: outage.duration, unit: minutes, better: lower}
  - {name: mttr, label: MTTR, aliases: [mean time to restore], agg: avg, expr: outage.duration, unit: minutes, better: lower}
