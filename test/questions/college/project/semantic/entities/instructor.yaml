name: instructor
aliases: [teacher]
source: {table: college.instructors}
default_time_field: hired_on
fields: [{name: id}, {name: salary}, {name: hired_on, aliases: [hire date], verbs: [hired]}]
dimensions:
  - {name: name}
  - {name: grade, aliases: [job title], order: [assistant, lecturer, professor]}
