left: time_entry
right: employee
on: time_entry.employee_id = employee.id
relationship: many_to_one
verbs: [logged, booked]
