left: loan
right: officer
on: loan.officer_id = officer.id
relationship: many_to_one
verbs: [handled, handled by]
