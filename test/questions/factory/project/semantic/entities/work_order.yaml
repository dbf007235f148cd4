name: work_order
aliases: [WO, job, production order]
source: {table: factory.work_orders}
display: number
default_time_field: released_on
fields:
  - {name: id}
  - {name: number, aliases: [work order number]}
  - {name: part_id}
  - {name: machine_id}
  - {name: planned_quantity, aliases: [batch size], unit: units}
  - {name: good_quantity, unit: units}
  - {name: scrap_quantity, unit: units}
  - {name: run_hours, aliases: [run time], unit: hours}
  - {name: released_on, aliases: [release date], verbs: [released, started]}
  - {name: due_on, aliases: [due date], verbs: [due]}
  - {name: completed_on, aliases: [completion date], verbs: [completed, finished]}
dimensions:
  - {name: status}
  - {name: priority, order: [low, normal, high, urgent]}
  - {name: shift, order: [first, second, third]}
  - {name: turnaround, aliases: [throughput time], expr: work_order.completed_on - work_order.released_on, unit: days}
metrics:
  - {name: work_order_count, agg: count}
  - {name: output, aliases: [units produced, production, good units], agg: sum, expr: work_order.good_quantity, agg_time_field: completed_on, better: higher}
  - {name: scrap, aliases: [units scrapped], agg: sum, expr: work_order.scrap_quantity, agg_time_field: completed_on, better: lower}
  - {name: units_run, agg: sum, expr: work_order.good_quantity + work_order.scrap_quantity, agg_time_field: completed_on}
  - {name: scrap_rate, type: ratio, numerator: scrap, denominator: units_run, format: percent, better: lower}
  - {name: yield, type: ratio, numerator: output, denominator: units_run, format: percent, better: higher}
  - {name: scrap_cost, agg: sum, expr: work_order.scrap_quantity * part.unit_cost, agg_time_field: completed_on, format: currency, currency: USD, better: lower}
  - {name: machine_hours, agg: sum, expr: work_order.run_hours, agg_time_field: completed_on, unit: hours}
