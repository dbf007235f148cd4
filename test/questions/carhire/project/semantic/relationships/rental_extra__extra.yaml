left: rental_extra
right: extra
on: rental_extra.extra_id = extra.id
relationship: many_to_one
verbs: [included, added, took]
