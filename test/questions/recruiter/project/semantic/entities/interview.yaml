name: interview
source: {table: recruiter.interviews}
display: reference
default_time_field: interview_date
fields:
  - {name: id}
  - {name: reference}
  - {name: application_id}
  - {name: interview_date, verbs: [interviewed, held, scheduled]}
  - {name: score, aliases: [rating], description: 'From 1 to 10, given by the client.'}
  - {name: duration, aliases: [length], unit: minutes}
dimensions:
  - {name: stage, aliases: [round], order: [screening, technical, final]}
  - {name: format}
  - {name: outcome, aliases: [result], description: Empty until the interview has taken place.}
metrics:
  - {name: interview_count, agg: count}
  - {name: passes, agg: count, filters: interview.outcome = 'passed'}
  - {name: attended_interviews, agg: count, filters: "interview.outcome IN ('passed', 'failed')"}
  - {name: pass_rate, type: ratio, numerator: passes, denominator: attended_interviews, format: percent, better: higher}
  - {name: no_shows, agg: count, filters: interview.outcome = 'no-show', better: lower}
  - {name: average_score, aliases: [average interview score], agg: avg, expr: interview.score, better: higher}
