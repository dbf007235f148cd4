left: project
right: client
on: project.client_id = client.id
relationship: many_to_one
verbs: [commissioned]
