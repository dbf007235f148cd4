left: vehicle
right: depot
on: vehicle.depot_id = depot.id
relationship: many_to_one
verbs: [based at, based in, kept at]
