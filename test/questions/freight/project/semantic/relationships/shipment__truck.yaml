left: shipment
right: truck
on: shipment.truck_id = truck.id
relationship: many_to_one
verbs: [carried]
