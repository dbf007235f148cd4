left: screen
right: cinema
on: screen.cinema_id = cinema.id
relationship: many_to_one
verbs: [located in]
