name: screen
aliases: [auditorium]
source: {table: cinema.screens}
fields:
  - {name: id}
  - {name: cinema_id}
  - {name: seats, aliases: [capacity], unit: seats}
dimensions:
  - {name: name}
  - {name: screen_type}
  - {name: is_accessible, aliases: [accessible, wheelchair accessible]}
metrics:
  - {name: screen_count, agg: count}
