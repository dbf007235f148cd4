left: time_entry
right: project
on: time_entry.project_id = project.id
relationship: many_to_one
verbs: [worked on, logged to, booked to]
