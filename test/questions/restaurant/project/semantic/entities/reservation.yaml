name: reservation
aliases: [booking, reso]
source: {table: restaurant.reservations}
display: code
default_time_field: reserved_for
fields:
  - {name: id}
  - {name: code, aliases: [confirmation code]}
  - {name: site_id}
  - {name: guest_id}
  - {name: booked_on, aliases: [booking date], verbs: [made, taken]}
  - {name: reserved_for, aliases: [reservation date, visit date], verbs: [visited, dined]}
  - {name: party_size, aliases: [party], unit: people}
dimensions:
  - {name: channel, aliases: [booking source]}
  - {name: occasion}
  - {name: status}
  - {name: lead_time, expr: reservation.reserved_for - reservation.booked_on, unit: days}
metrics:
  - {name: reservation_count, agg: count}
  - {name: no_shows, agg: count, filters: reservation.status = 'no-show', better: lower}
  - {name: no_show_rate, type: ratio, numerator: no_shows, denominator: reservation_count, format: percent, better: lower}
  - {name: cancellations, agg: count, filters: reservation.status = 'cancelled', better: lower}
  - {name: average_party_size, agg: avg, expr: reservation.party_size}
