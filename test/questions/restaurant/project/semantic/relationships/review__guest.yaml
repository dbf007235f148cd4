left: review
right: guest
on: review.guest_id = guest.id
relationship: many_to_one
verbs: [wrote, posted]
