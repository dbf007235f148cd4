name: hotel
description: Bookings, guests, rooms and extras across the group's hotels.
timezone: Europe/Lisbon
select:
  entities:
    # Commission terms are confidential.
    - name: booking
      metrics: [booking_count, room_revenue, room_nights, adr, average_booking_value, average_length_of_stay,
                cancelled_bookings, cancellation_rate, no_shows, unique_guests, average_review_score, turnover]
    - "*"
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: occupancy, aliases: [occupancy rate, RevPAR], reason: room availability is kept in the property system}
not_for:
  - {ask: staff wages}
