name: project
aliases: [engagement]
source: {table: agency.projects}
display: name
default_time_field: started_on
fields:
  - {name: id}
  - {name: client_id}
  - {name: lead_id}
  - {name: code, aliases: [project code]}
  - {name: budget, aliases: [contract value]}
  - {name: started_on, aliases: [start date], verbs: [started, kicked off, began]}
  - {name: deadline, aliases: [planned end], verbs: [due]}
  - {name: completed_on, aliases: [completion date, end date], verbs: [completed, finished, delivered]}
  - {name: feedback_score, aliases: [score, rating], description: 'From 1 to 10, if the client gave one at the end.'}
dimensions:
  - {name: name}
  - {name: contract_type, aliases: [billing model]}
  - {name: status}
  - {name: duration, aliases: [length], expr: project.completed_on - project.started_on, unit: days}
metrics:
  - {name: project_count, agg: count}
  - {name: total_budget, agg: sum, expr: project.budget, format: currency, currency: GBP}
  - {name: average_feedback_score, aliases: [client satisfaction, CSAT], agg: avg, expr: project.feedback_score, better: higher}
