left: competitor_prices
right: products
on: competitor_prices.product_id = products.id
relationship: many_to_one
