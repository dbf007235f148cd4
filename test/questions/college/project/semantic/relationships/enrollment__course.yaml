left: enrollment
right: course
on: enrollment.course_id = course.id
relationship: many_to_one
verbs: [took, taken, enrolled in]
