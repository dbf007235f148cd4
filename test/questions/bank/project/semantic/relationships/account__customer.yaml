left: account
right: customer
on: account.customer_id = customer.id
relationship: many_to_one
verbs: [holds, held by, owns]
