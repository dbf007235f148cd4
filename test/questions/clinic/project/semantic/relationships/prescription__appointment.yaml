left: prescription
right: appointment
on: prescription.appointment_id = appointment.id
relationship: many_to_one
