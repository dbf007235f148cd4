left: charge
right: booking
on: charge.booking_id = booking.id
relationship: many_to_one
verbs: [charged to]
