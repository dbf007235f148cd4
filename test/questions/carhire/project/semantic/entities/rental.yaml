name: rental
aliases: [hire, booking, rental agreement]
grain: one row for each hire that has begun
source: {table: carhire.rentals}
display: agreement_no
default_time_field: picked_up_on
fields:
  - {name: id}
  - {name: agreement_no, aliases: [agreement number]}
  - {name: customer_id}
  - {name: vehicle_id}
  - {name: depot_id}
  - {name: return_depot_id}
  - {name: booked_on, aliases: [booking date], verbs: [booked, reserved]}
  - {name: picked_up_on, aliases: [pick-up date, start date], verbs: [picked up, collected, started, went out]}
  - {name: due_on, aliases: [due date], verbs: [due, due back]}
  - {name: returned_on, aliases: [return date], verbs: [returned, came back, dropped off]}
  - {name: charge, aliases: [hire charge, value], description: 'The price of the hire after discount, without extras.'}
  - {name: discount}
  - {name: miles, unit: miles, description: Known once the vehicle is back.}
  - {name: rating, aliases: [score], description: 'From 1 to 5, if the customer gave one.'}
dimensions:
  - {name: channel, aliases: [booking channel]}
  - {name: payment_status}
  - {name: duration, aliases: [rental length, hire length], expr: rental.due_on - rental.picked_up_on, unit: days, description: The agreed length.}
metrics:
  - {name: rental_count, agg: count}
  - {name: rental_revenue, aliases: [revenue, hire revenue, takings, spend], agg: sum, expr: rental.charge, format: currency, currency: GBP, better: higher}
  - {name: rental_days, aliases: [hire days], agg: sum, expr: rental.duration, unit: days}
  - {name: revenue_per_day, aliases: [RPD], type: ratio, numerator: rental_revenue, denominator: rental_days, format: currency, currency: GBP, better: higher}
  - {name: average_rental_value, agg: avg, expr: rental.charge, format: currency, currency: GBP}
  - {name: average_rental_length, aliases: [LOR], agg: avg, expr: rental.duration, unit: days}
  - {name: miles_driven, agg: sum, expr: rental.miles, unit: miles}
  - {name: discounts_given, agg: sum, expr: rental.discount, format: currency, currency: GBP}
  - {name: late_returns, agg: count, filters: rental.returned_on > rental.due_on, agg_time_field: returned_on, better: lower}
  - {name: completed_rentals, agg: count, filters: rental.returned_on IS NOT NULL, agg_time_field: returned_on}
  - {name: late_return_rate, type: ratio, numerator: late_returns, denominator: completed_rentals, format: percent, better: lower}
  - {name: average_rating, aliases: [customer satisfaction], agg: avg, expr: rental.rating, better: higher}
