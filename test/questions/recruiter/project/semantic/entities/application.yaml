name: application
aliases: [submission]
source: {table: recruiter.applications}
display: reference
default_time_field: applied_on
fields:
  - {name: id}
  - {name: reference}
  - {name: vacancy_id}
  - {name: candidate_id}
  - {name: applied_on, aliases: [application date], verbs: [applied, received]}
dimensions: [{name: status}]
metrics:
  - {name: application_count, aliases: [CVs sent], agg: count}
  - {name: unique_applicants, aliases: [applicants], agg: count_distinct, expr: application.candidate_id}
  - {name: successful_applications, agg: count, filters: application.status = 'placed'}
  - {name: conversion_rate, aliases: [conversion], type: ratio, numerator: successful_applications, denominator: application_count, format: percent, better: higher}
