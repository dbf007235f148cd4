left: order_line
right: product
on: order_line.product_id = product.id
relationship: many_to_one
verbs: [bought, ordered, purchased, sold]
