name: landlord
aliases: [owner]
source: {table: lettings.landlords}
default_time_field: joined_on
fields:
  - {name: id}
  - {name: email, aliases: [email address]}
  - {name: joined_on, aliases: [join date], verbs: [joined, signed up, onboarded]}
dimensions:
  - {name: name}
  - {name: landlord_type}
  - {name: country, aliases: [country of residence]}
metrics:
  - {name: landlord_count, agg: count}
