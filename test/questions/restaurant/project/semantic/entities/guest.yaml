name: guest
aliases: [customer, diner]
grain: one row for each person in the reservations book
source: {table: restaurant.guests}
default_time_field: joined_on
fields:
  - {name: id}
  - {name: email, aliases: [email address]}
  - {name: joined_on, aliases: [sign-up date], verbs: [joined, signed up]}
dimensions: [{name: name}, {name: allergy}]
