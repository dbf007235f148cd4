left: snack_sale
right: snack
on: snack_sale.snack_id = snack.id
relationship: many_to_one
verbs: [sold, bought]
