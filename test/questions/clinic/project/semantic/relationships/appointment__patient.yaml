left: appointment
right: patient
on: appointment.patient_id = patient.id
relationship: many_to_one
