left: products
right: categories
on: products.category_id = categories.id
relationship: many_to_one
