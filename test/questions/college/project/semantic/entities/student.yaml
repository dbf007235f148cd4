name: student
aliases: [learner]
source: {table: college.students}
default_time_field: admitted_on
list: [major, country]
fields:
  - {name: id}
  - {name: advisor_id}
  - {name: email, aliases: [email address]}
  - {name: age, unit: years}
  - {name: admitted_on, aliases: [admission date], verbs: [admitted]}
  - {name: graduated_on, aliases: [graduation date], verbs: [graduated]}
dimensions: [{name: name}, {name: country, aliases: [nationality]}, {name: major}]
metrics:
  - {name: admissions, agg: count}
  - {name: graduations, agg: count, expr: student.graduated_on, agg_time_field: graduated_on}
