name: return
aliases: [product return]
grain: one row for each order line that came back, in whole or in part
source: {table: wholesale.returns}
display: rma
default_time_field: returned_on
fields:
  - {name: id}
  - {name: rma, aliases: [RMA number]}
  - {name: line_id}
  - {name: returned_on, aliases: [return date], verbs: [returned, sent back]}
  - {name: quantity, unit: cases}
  - {name: credit, aliases: [credit amount]}
dimensions: [{name: reason, aliases: [return reason]}]
metrics:
  - {name: return_count, agg: count, better: lower}
  - {name: cases_returned, agg: sum, expr: return.quantity, unit: cases, better: lower}
  - {name: credits_issued, aliases: [credits, refunds, return value], agg: sum, expr: return.credit, format: currency, currency: USD, better: lower}
  - {name: return_rate, description: Cases returned over cases sold., type: ratio, numerator: cases_returned, denominator: cases_sold, format: percent, better: lower}
  - {name: net_sales, type: derived, expr: "{sales} - coalesce({credits_issued}, 0)", format: currency, currency: USD, better: higher}
