name: consultant
aliases: [recruiter]
source: {table: recruiter.consultants}
fields:
  - {name: id}
  - {name: manager_id}
  - {name: hired_on, aliases: [hire date], verbs: [joined]}
dimensions:
  - {name: name}
  - {name: office, aliases: [branch]}
  - {name: grade, order: [trainee, associate, senior, principal]}
