left: room_amenity
right: room
on: room_amenity.room_id = room.id
relationship: many_to_one
