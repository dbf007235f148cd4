left: expense
right: employee
on: expense.employee_id = employee.id
relationship: many_to_one
verbs: [submitted, claimed, filed]
