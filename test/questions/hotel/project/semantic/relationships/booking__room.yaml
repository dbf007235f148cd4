left: booking
right: room
on: booking.room_id = room.id
relationship: many_to_one
verbs: [booked, reserved]
