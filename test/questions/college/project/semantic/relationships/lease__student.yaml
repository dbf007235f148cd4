left: lease
right: student
on: lease.student_id = student.id
relationship: many_to_one
