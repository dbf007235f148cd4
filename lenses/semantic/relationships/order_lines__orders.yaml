left: order_lines
right: orders
on: order_lines.order_id = orders.id
relationship: many_to_one
