left: repair
right: unit
on: repair.unit_id = unit.id
relationship: many_to_one
verbs: [reported at]
