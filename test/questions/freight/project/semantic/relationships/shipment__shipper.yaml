left: shipment
right: shipper
on: shipment.shipper_id = shipper.id
relationship: many_to_one
verbs: [shipped, sent]
