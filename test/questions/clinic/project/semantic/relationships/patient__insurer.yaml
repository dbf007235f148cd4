left: patient
right: insurer
on: patient.insurer_id = insurer.id
relationship: many_to_one
verbs: [insured by, insured with, covered by]
