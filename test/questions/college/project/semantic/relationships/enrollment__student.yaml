left: enrollment
right: student
on: enrollment.student_id = student.id
relationship: many_to_one
