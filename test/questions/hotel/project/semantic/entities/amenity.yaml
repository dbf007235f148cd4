name: amenity
aliases: [feature]
source: {table: hotel.amenities}
fields: [{name: id}]
dimensions: [{name: name}]
