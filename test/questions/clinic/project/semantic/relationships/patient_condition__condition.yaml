left: patient_condition
right: condition
on: patient_condition.condition_id = condition.id
relationship: many_to_one
verbs: [diagnosed with]
