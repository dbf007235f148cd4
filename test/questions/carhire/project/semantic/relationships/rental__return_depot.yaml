left: rental
right: depot
on: rental.return_depot_id = depot_return.id
relationship: many_to_one
role: return
aliases: [drop-off depot]
verbs: [returned to, dropped off at]
