left: lease
right: unit
on: lease.unit_id = unit.id
relationship: many_to_one
verbs: [let, leased, rented]
