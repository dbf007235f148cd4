left: patient_condition
right: patient
on: patient_condition.patient_id = patient.id
relationship: many_to_one
