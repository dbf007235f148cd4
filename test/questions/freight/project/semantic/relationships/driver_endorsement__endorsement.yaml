left: driver_endorsement
right: endorsement
on: driver_endorsement.endorsement_id = endorsement.id
relationship: many_to_one
verbs: [holds]
