left: shipment
right: depot
on: shipment.origin_id = depot.id
relationship: many_to_one
role: origin
