left: vacancy
right: client
on: vacancy.client_id = client.id
relationship: many_to_one
verbs: [posted by, advertised by]
