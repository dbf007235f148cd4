left: room
right: hotel
on: room.hotel_id = hotel.id
relationship: many_to_one
verbs: [located in, belongs to]
