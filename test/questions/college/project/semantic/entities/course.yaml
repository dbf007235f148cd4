name: course
aliases: [class]
source: {table: college.courses}
fields: [{name: id}, {name: department_id}, {name: instructor_id}, {name: credits}]
dimensions:
  - {name: title}
  - {name: level, order: [introductory, intermediate, advanced]}
