name: stoppage
aliases: [downtime event, stop]
source: {table: factory.stoppages}
display: ticket
default_time_field: started_at
fields:
  - {name: id}
  - {name: ticket}
  - {name: machine_id}
  - {name: started_at, aliases: [start time], verbs: [started, stopped, went down]}
  - {name: ended_at, aliases: [end time], verbs: [ended]}
  - {name: repair_cost}
dimensions:
  - {name: reason}
  - {name: duration, aliases: [length], expr: extract(epoch from stoppage.ended_at - stoppage.started_at) / 3600, unit: hours}
metrics:
  - {name: stoppage_count, agg: count, better: lower}
  - {name: downtime, aliases: [downtime hours, hours lost], agg: sum, expr: stoppage.duration, unit: hours, better: lower}
  - {name: mttr, label: MTTR, aliases: [mean time to repair], agg: avg, expr: stoppage.duration, filters: stoppage.reason = 'breakdown', unit: hours, better: lower}
  - {name: total_repair_cost, agg: sum, expr: stoppage.repair_cost, format: currency, currency: USD, better: lower}
