name: vacancy
aliases: [job, role, position]
source: {table: recruiter.vacancies}
display: reference
default_time_field: opened_on
fields:
  - {name: id}
  - {name: reference}
  - {name: client_id}
  - {name: consultant_id}
  - {name: advertised_salary}
  - {name: opened_on, aliases: [opening date], verbs: [opened, posted, taken on]}
  - {name: closed_on, aliases: [closing date], verbs: [closed, filled, lost, cancelled]}
dimensions:
  - {name: job_title}
  - {name: employment_type, aliases: [contract type, job type]}
  - {name: work_pattern, aliases: [working pattern]}
  - {name: exclusive, description: No other agency is working on it.}
  - {name: status}
metrics:
  - {name: vacancy_count, agg: count}
  - {name: vacancies_filled, agg: count, filters: vacancy.status = 'filled', agg_time_field: closed_on}
  - {name: vacancies_closed, agg: count, filters: vacancy.status <> 'open', agg_time_field: closed_on}
  - {name: fill_rate, type: ratio, numerator: vacancies_filled, denominator: vacancies_closed, format: percent, better: higher}
  - name: time_to_fill
    aliases: [days to fill]
    agg: avg
    expr: vacancy.closed_on - vacancy.opened_on
    filters: vacancy.status = 'filled'
    agg_time_field: closed_on
    unit: days
    better: lower
