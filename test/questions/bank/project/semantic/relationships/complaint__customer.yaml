left: complaint
right: customer
on: complaint.customer_id = customer.id
relationship: many_to_one
verbs: [raised, made, complained]
