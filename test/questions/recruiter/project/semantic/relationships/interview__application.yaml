left: interview
right: application
on: interview.application_id = application.id
relationship: many_to_one
verbs: [interviewed]
