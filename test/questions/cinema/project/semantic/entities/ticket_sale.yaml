name: ticket_sale
aliases: [booking]
grain: one row for each purchase of one or more tickets of one type
source: {table: cinema.ticket_sales}
display: reference
default_time_field: sold_on
population: Real sales. Those rung up to test the tills are left out.
population_filter: NOT is_test
hide: [is_test]
fields:
  - {name: id}
  - {name: reference, aliases: [booking reference]}
  - {name: showing_id}
  - {name: member_id, description: Empty when the buyer is not a member.}
  - {name: quantity, aliases: [party size], unit: tickets}
  - {name: amount}
  - {name: sold_on, aliases: [booking date], verbs: [sold, booked, bought]}
dimensions:
  - {name: ticket_type}
  - {name: channel, aliases: [sales channel]}
  - {name: promo_code, aliases: [promo, discount code]}
  - {name: lead_time, aliases: [days in advance], expr: showing.starts_at::date - ticket_sale.sold_on, unit: days}
metrics:
  - {name: booking_count, agg: count}
  - {name: admissions, aliases: [tickets sold, tickets, admits, attendance], agg: sum, expr: ticket_sale.quantity, better: higher}
  - {name: box_office, aliases: [ticket revenue, gross], agg: sum, expr: ticket_sale.amount, format: currency, currency: EUR, better: higher}
  - {name: average_ticket_price, aliases: [ATP], type: ratio, numerator: box_office, denominator: admissions, format: currency, currency: EUR}
  - name: total_revenue
    aliases: [revenue, takings]
    type: derived
    expr: "coalesce({box_office}, 0) + coalesce({snack_revenue}, 0)"
    format: currency
    currency: EUR
    better: higher
