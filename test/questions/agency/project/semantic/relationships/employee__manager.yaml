left: employee
right: employee
on: employee.manager_id = employee_manager.id
relationship: many_to_one
role: manager
aliases: [line manager, boss]
verbs: [reports to, managed by]
