left: reservation
right: guest
on: reservation.guest_id = guest.id
relationship: many_to_one
verbs: [booked, made, reserved]
