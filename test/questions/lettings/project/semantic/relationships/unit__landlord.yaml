left: unit
right: landlord
on: unit.landlord_id = landlord.id
relationship: many_to_one
verbs: [owns, owned by]
