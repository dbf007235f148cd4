left: rental
right: vehicle
on: rental.vehicle_id = vehicle.id
relationship: many_to_one
verbs: [rented, hired]
