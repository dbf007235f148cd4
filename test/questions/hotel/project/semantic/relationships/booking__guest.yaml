left: booking
right: guest
on: booking.guest_id = guest.id
relationship: many_to_one
verbs: [made, booked]
