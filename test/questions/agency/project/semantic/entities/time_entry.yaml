name: time_entry
aliases: [timesheet entry, timesheet line]
grain: one row for each piece of work by one employee on one project on one day
source: {table: agency.time_entries}
default_time_field: worked_on
fields:
  - {name: id}
  - {name: employee_id}
  - {name: project_id}
  - {name: worked_on, aliases: [work date], verbs: [worked, logged, booked]}
  - {name: hours, unit: hours}
dimensions:
  - {name: activity, aliases: [task type]}
  - {name: billable, aliases: [chargeable]}
metrics:
  - {name: total_hours, aliases: [hours logged, hours worked, time logged, effort], agg: sum, expr: time_entry.hours, unit: hours}
  - {name: billable_hours, aliases: [chargeable hours], agg: sum, expr: time_entry.hours, filters: time_entry.billable, unit: hours, better: higher}
  - {name: non_billable_hours, agg: sum, expr: time_entry.hours, filters: NOT time_entry.billable, unit: hours, better: lower}
  - name: utilisation
    aliases: [utilization, utilisation rate, billability]
    description: Billable hours over all hours logged.
    type: ratio
    numerator: billable_hours
    denominator: total_hours
    format: percent
    better: higher
