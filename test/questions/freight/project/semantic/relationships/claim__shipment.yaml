left: claim
right: shipment
on: claim.shipment_id = shipment.id
relationship: many_to_one
