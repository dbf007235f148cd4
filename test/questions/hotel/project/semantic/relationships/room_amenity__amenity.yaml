left: room_amenity
right: amenity
on: room_amenity.amenity_id = amenity.id
relationship: many_to_one
verbs: [equipped with, offers]
