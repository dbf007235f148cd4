left: shipment
right: depot
on: shipment.destination_id = depot.id
relationship: many_to_one
role: destination
