left: scholarship
right: student
on: scholarship.student_id = student.id
relationship: many_to_one
verbs: [received]
