left: expense
right: project
on: expense.project_id = project.id
relationship: many_to_one
verbs: [charged to]
