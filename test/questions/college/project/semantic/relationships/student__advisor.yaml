left: student
right: instructor
on: student.advisor_id = instructor.id
relationship: many_to_one
role: advisor
aliases: [adviser]
verbs: [advised by]
