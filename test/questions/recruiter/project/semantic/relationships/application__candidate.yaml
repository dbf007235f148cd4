left: application
right: candidate
on: application.candidate_id = candidate.id
relationship: many_to_one
verbs: [applied, submitted]
