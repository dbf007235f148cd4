name: service
aliases: [workshop job, service job]
source: {table: carhire.services}
display: job_no
default_time_field: serviced_on
fields:
  - {name: id}
  - {name: job_no, aliases: [job number]}
  - {name: vehicle_id}
  - {name: cost}
  - {name: labour_hours, unit: hours}
  - {name: serviced_on, aliases: [service date], verbs: [serviced, carried out]}
dimensions:
  - {name: service_type, aliases: [job type]}
  - {name: garage, aliases: [workshop]}
metrics:
  - {name: service_count, agg: count}
  - {name: maintenance_spend, aliases: [servicing cost, maintenance cost], agg: sum, expr: service.cost, format: currency, currency: GBP, better: lower}
