left: vacancy
right: consultant
on: vacancy.consultant_id = consultant.id
relationship: many_to_one
verbs: [handled by, owns, works on, assigned to]
