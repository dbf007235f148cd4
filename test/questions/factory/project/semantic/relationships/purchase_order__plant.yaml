left: purchase_order
right: plant
on: purchase_order.plant_id = plant.id
relationship: many_to_one
verbs: [shipped to]
