left: machine
right: plant
on: machine.plant_id = plant.id
relationship: many_to_one
verbs: [located at]
