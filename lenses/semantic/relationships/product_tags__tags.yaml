left: product_tags
right: tags
on: product_tags.tag_id = tags.id
relationship: many_to_one
verbs: [tagged]
