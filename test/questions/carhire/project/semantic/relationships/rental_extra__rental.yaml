left: rental_extra
right: rental
on: rental_extra.rental_id = rental.id
relationship: many_to_one
