left: showing
right: film
on: showing.film_id = film.id
relationship: many_to_one
verbs: [showed, played]
