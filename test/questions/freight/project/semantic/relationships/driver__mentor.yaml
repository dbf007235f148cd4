left: driver
right: driver
on: driver.mentor_id = driver_mentor.id
relationship: many_to_one
role: mentor
verbs: [mentored by]
