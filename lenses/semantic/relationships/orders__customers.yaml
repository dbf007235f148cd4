left: orders
right: customers
on: orders.customer_id = customers.id
relationship: many_to_one
verbs: [made]
