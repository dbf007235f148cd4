left: payment
right: lease
on: payment.lease_id = lease.id
relationship: many_to_one
verbs: [paid]
