left: loan
right: customer
on: loan.customer_id = customer.id
relationship: many_to_one
verbs: [applied for, took out, borrowed]
