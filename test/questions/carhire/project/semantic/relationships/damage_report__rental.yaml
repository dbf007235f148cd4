left: damage_report
right: rental
on: damage_report.rental_id = rental.id
relationship: many_to_one
verbs: [damaged]
