left: repair
right: contractor
on: repair.contractor_id = contractor.id
relationship: many_to_one
verbs: [assigned to, handled, carried out, worked on]
