left: check_line
right: check
on: check_line.check_id = check.id
relationship: many_to_one
verbs: [includes, contains]
