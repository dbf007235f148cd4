left: placement
right: application
on: placement.application_id = application.id
relationship: many_to_one
verbs: [placed, hired]
