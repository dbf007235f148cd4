name: room_amenity
grain: one row for each amenity of a room
source: {table: hotel.room_amenities}
fields: [{name: room_id}, {name: amenity_id}]
