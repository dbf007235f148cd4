name: guest
aliases: [customer, member]
source: {table: hotel.guests}
default_time_field: joined_on
fields:
  - {name: id}
  - {name: referrer_id}
  - {name: age, unit: years}
  - {name: email, aliases: [email address]}
  - {name: points, aliases: [loyalty points, points balance]}
  - {name: joined_on, aliases: [join date, sign-up date], verbs: [joined, signed up, enrolled]}
dimensions:
  - {name: name}
  - {name: country, aliases: [nationality, source market]}
  - {name: tier, aliases: [loyalty tier], order: [bronze, silver, gold, platinum]}
metrics:
  - {name: sign_ups, aliases: [signups, new members], agg: count}
