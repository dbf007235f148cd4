name: scholarship
aliases: [bursary]
source: {table: college.scholarships}
default_time_field: awarded_on
fields: [{name: id}, {name: student_id}, {name: amount}, {name: awarded_on, verbs: [awarded]}]
dimensions: [{name: fund}]
metrics:
  - {name: financial_aid, aliases: [aid], agg: sum, expr: scholarship.amount, format: currency, currency: CAD}
