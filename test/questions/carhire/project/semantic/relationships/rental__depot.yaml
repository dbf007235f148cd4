left: rental
right: depot
on: rental.depot_id = depot.id
relationship: many_to_one
verbs: [picked up at, picked up from, collected from]
