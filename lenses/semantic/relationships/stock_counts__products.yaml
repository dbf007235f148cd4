left: stock_counts
right: products
on: stock_counts.product_id = products.id
relationship: many_to_one
