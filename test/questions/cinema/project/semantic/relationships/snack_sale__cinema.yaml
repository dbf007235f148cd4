left: snack_sale
right: cinema
on: snack_sale.cinema_id = cinema.id
relationship: many_to_one
verbs: [sold at]
