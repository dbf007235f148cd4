left: membership
right: student
on: membership.student_id = student.id
relationship: many_to_one
