name: member
aliases: [loyalty member, subscriber]
source: {table: cinema.members}
default_time_field: joined_on
fields:
  - {name: id}
  - {name: home_cinema_id}
  - {name: age, unit: years}
  - {name: email, aliases: [email address]}
  - {name: points, aliases: [loyalty points]}
  - {name: joined_on, aliases: [join date], verbs: [joined, signed up]}
  - {name: left_on, aliases: [leaving date], verbs: [left, churned, quit]}
dimensions:
  - {name: name}
  - {name: plan, aliases: [membership plan, tier], order: [classic, premium, unlimited]}
metrics:
  - {name: sign_ups, aliases: [signups, new members], agg: count}
  - {name: leavers, agg: count, filters: member.left_on IS NOT NULL, agg_time_field: left_on, better: lower}
