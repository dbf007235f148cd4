left: course
right: instructor
on: course.instructor_id = instructor.id
relationship: many_to_one
verbs: [teaches, taught]
