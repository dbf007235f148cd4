left: appointment
right: doctor
on: appointment.doctor_id = doctor.id
relationship: many_to_one
verbs: [saw, seen]
