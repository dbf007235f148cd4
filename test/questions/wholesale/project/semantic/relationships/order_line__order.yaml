left: order_line
right: order
on: order_line.order_id = order.id
relationship: many_to_one
verbs: [contains, includes]
