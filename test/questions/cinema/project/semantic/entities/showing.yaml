name: showing
aliases: [screening, show, performance]
source: {table: cinema.showings}
display: code
default_time_field: starts_at
fields:
  - {name: id}
  - {name: code}
  - {name: film_id}
  - {name: screen_id}
  - {name: starts_at, aliases: [start time, showtime], verbs: [starts, shown, playing]}
dimensions:
  - {name: format}
  - {name: status}
  - {name: is_subtitled, aliases: [subtitled]}
  - {name: seats_taken, from: ticket_sale, agg: sum, expr: ticket_sale.quantity}
metrics:
  - {name: showing_count, agg: count}
  - {name: cancelled_showings, aliases: [cancellations], agg: count, filters: showing.status = 'cancelled', better: lower}
  - {name: seats_filled, agg: sum, expr: "coalesce(showing.seats_taken, 0)", filters: showing.status = 'screened'}
  - {name: seats_offered, agg: sum, expr: screen.seats, filters: showing.status = 'screened'}
  - name: occupancy
    aliases: [occupancy rate, fill rate]
    description: Seats filled over seats offered, for showings that were screened.
    type: ratio
    numerator: seats_filled
    denominator: seats_offered
    format: percent
    better: higher
