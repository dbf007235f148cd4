name: enrollment
aliases: [enrolment, registration]
grain: one row for each course that a student takes
source: {table: college.enrollments}
default_time_field: enrolled_on
fields:
  - {name: id}
  - {name: student_id}
  - {name: course_id}
  - {name: enrolled_on, aliases: [enrollment date], verbs: [enrolled]}
  - {name: finished_on, aliases: [finish date], verbs: [finished]}
  - {name: score, aliases: [mark]}
  - {name: fee}
dimensions:
  - {name: outcome, aliases: [result], description: NULL until the course is finished.}
  - {name: mode, aliases: [delivery mode]}
metrics:
  - {name: enrollment_count, agg: count}
  - name: tuition
    aliases: [tuition revenue, revenue]
    agg: sum
    expr: enrollment.fee
    format: currency
    currency: CAD
  - {name: average_score, aliases: [average mark], agg: avg, expr: enrollment.score, better: higher}
  - {name: headcount, agg: count_distinct, expr: enrollment.student_id}
  - {name: passes, agg: count, filters: enrollment.outcome = 'passed'}
  - {name: withdrawals, agg: count, filters: enrollment.outcome = 'withdrawn', better: lower}
  - {name: assessments, agg: count, expr: enrollment.score}
  - {name: pass_rate, type: ratio, numerator: passes, denominator: assessments, format: percent, better: higher}
  - {name: credits_earned, agg: sum, expr: course.credits, filters: enrollment.outcome = 'passed'}
