left: product
right: supplier
on: product.supplier_id = supplier.id
relationship: many_to_one
verbs: [supplied by, supplies, sourced from]
