left: unit
right: building
on: unit.building_id = building.id
relationship: many_to_one
verbs: [located in]
