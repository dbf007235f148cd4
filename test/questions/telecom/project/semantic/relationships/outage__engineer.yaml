left: outage
right: engineer
on: outage.engineer_id = engineer.id
relationship: many_to_one
verbs: [attended, worked on]
