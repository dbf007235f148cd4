left: doctor
right: doctor
on: doctor.supervisor_id = doctor_supervisor.id
relationship: many_to_one
role: supervisor
verbs: [reports to, supervised by]
