left: product_tags
right: products
on: product_tags.product_id = products.id
relationship: many_to_one
