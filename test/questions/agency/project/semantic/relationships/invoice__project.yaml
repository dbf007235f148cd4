left: invoice
right: project
on: invoice.project_id = project.id
relationship: many_to_one
verbs: [billed for]
