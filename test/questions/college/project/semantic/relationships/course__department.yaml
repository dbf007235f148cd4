left: course
right: department
on: course.department_id = department.id
relationship: many_to_one
verbs: [offers]
