name: ticket
aliases: [support ticket, case]
source: {table: telecom.tickets}
display: ticket_no
default_time_field: opened_at
fields:
  - {name: id}
  - {name: ticket_no, aliases: [ticket number]}
  - {name: subscriber_id}
  - {name: engineer_id}
  - {name: opened_at, verbs: [opened, raised, logged, came in]}
  - {name: resolved_at, verbs: [resolved, closed, fixed]}
  - {name: csat, aliases: [satisfaction score], description: 'From 1 to 5, if the subscriber answered.'}
dimensions:
  - {name: category, aliases: [issue type, ticket type]}
  - {name: priority, order: [low, medium, high, critical]}
  - {name: contact_method}
  - {name: status}
  - {name: escalated}
  - {name: resolution_time, aliases: [time to resolve], expr: "extract(epoch FROM ticket.resolved_at - ticket.opened_at) / 3600", unit: hours}
metrics:
  - {name: ticket_count, aliases: [ticket volume], agg: count}
  - {name: backlog, agg: count, filters: ticket.status <> 'resolved', better: lower}
  - {name: escalations, agg: count, filters: ticket.escalated, better: lower}
  - {name: escalation_rate, type: ratio, numerator: escalations, denominator: ticket_count, format: percent, better: lower}
  - {name: average_resolution_time, agg: avg, expr: ticket.resolution_time, unit: hours, better: lower}
  - {name: average_csat, aliases: [customer satisfaction], agg: avg, expr: ticket.csat, better: higher}
