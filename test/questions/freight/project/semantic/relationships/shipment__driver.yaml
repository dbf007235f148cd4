left: shipment
right: driver
on: shipment.driver_id = driver.id
relationship: many_to_one
verbs: [drove, hauled]
