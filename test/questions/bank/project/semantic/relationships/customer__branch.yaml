left: customer
right: branch
on: customer.branch_id = branch.id
relationship: many_to_one
verbs: [banks at, registered at]
