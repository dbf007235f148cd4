left: employee_certification
right: employee
on: employee_certification.employee_id = employee.id
relationship: many_to_one
