left: customer
right: rep
on: customer.rep_id = rep.id
relationship: many_to_one
verbs: [managed by, assigned to, looks after]
