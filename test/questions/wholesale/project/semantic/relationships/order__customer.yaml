left: order
right: customer
on: order.customer_id = customer.id
relationship: many_to_one
verbs: [placed, ordered]
