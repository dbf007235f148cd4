left: check
right: employee
on: check.staff_id = employee.id
relationship: many_to_one
verbs: [served by, served, handled]
