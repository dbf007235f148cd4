left: service
right: vehicle
on: service.vehicle_id = vehicle.id
relationship: many_to_one
verbs: [serviced]
