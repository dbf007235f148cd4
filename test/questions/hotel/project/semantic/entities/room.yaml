name: room
source: {table: hotel.rooms}
display: code
fields:
  - {name: id}
  - {name: hotel_id}
  - {name: floor}
  - {name: size, aliases: [area], unit: square metres}
  - {name: rack_rate, aliases: [list price], description: The published price of one night.}
dimensions:
  - {name: code, aliases: [room number]}
  - {name: room_type, order: [standard, superior, deluxe, suite]}
metrics:
  - {name: room_count, agg: count}
