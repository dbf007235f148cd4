left: product
right: category
on: product.category_id = category.id
relationship: many_to_one
verbs: [belongs to]
