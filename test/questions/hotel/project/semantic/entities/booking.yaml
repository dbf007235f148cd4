name: booking
aliases: [reservation]
source: {table: hotel.bookings}
display: reference
default_time_field: check_in
fields:
  - {name: id}
  - {name: reference, aliases: [confirmation number]}
  - {name: guest_id}
  - {name: room_id}
  - {name: booked_on, aliases: [booking date], verbs: [booked, made]}
  - {name: check_in, aliases: [check-in date, arrival date, arrival], verbs: [checked in, arrived]}
  - {name: cancelled_on, aliases: [cancellation date], verbs: [cancelled]}
  - {name: nights, aliases: [length of stay], unit: nights}
  - {name: amount, aliases: [value], description: What the room cost. 0 unless the booking was completed.}
  - {name: commission}
  - {name: score, aliases: [review score, rating], description: 'From 1 to 10, if the guest left a review.'}
dimensions:
  - {name: status}
  - {name: channel, aliases: [booking channel]}
  - {name: lead_time, expr: booking.check_in - booking.booked_on, unit: days}
metrics:
  - {name: booking_count, agg: count}
  - name: room_revenue
    aliases: [revenue, accommodation revenue]
    agg: sum
    expr: booking.amount
    format: currency
    currency: EUR
    better: higher
  - {name: room_nights, aliases: [nights sold], agg: sum, expr: booking.nights, filters: booking.status = 'completed'}
  - name: adr
    label: ADR
    aliases: [average daily rate]
    type: ratio
    numerator: room_revenue
    denominator: room_nights
    format: currency
    currency: EUR
    better: higher
  - name: average_booking_value
    agg: avg
    expr: booking.amount
    filters: booking.status = 'completed'
    format: currency
    currency: EUR
  - {name: average_length_of_stay, aliases: [ALOS], agg: avg, expr: booking.nights, filters: booking.status = 'completed', unit: nights}
  - {name: cancelled_bookings, aliases: [cancellations], agg: count, filters: booking.status = 'cancelled', better: lower}
  - name: cancellation_rate
    type: ratio
    numerator: cancelled_bookings
    denominator: booking_count
    format: percent
    better: lower
  - {name: no_shows, agg: count, filters: booking.status = 'no-show', better: lower}
  - {name: unique_guests, agg: count_distinct, expr: booking.guest_id, filters: booking.status = 'completed'}
  - {name: average_review_score, aliases: [guest satisfaction], agg: avg, expr: booking.score, better: higher}
  - name: turnover
    type: derived
    expr: "{room_revenue} + coalesce({extras_revenue}, 0)"
    format: currency
    currency: EUR
  - {name: commission_paid, aliases: [distribution cost], agg: sum, expr: booking.commission}
