left: rental
right: customer
on: rental.customer_id = customer.id
relationship: many_to_one
verbs: [made, booked, took out]
