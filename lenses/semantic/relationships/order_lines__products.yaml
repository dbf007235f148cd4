left: order_lines
right: products
on: order_lines.product_id = products.id
relationship: many_to_one
verbs: [bought, ordered, sold]
