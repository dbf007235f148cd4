left: purchase_order
right: supplier
on: purchase_order.supplier_id = supplier.id
relationship: many_to_one
verbs: [supplied, bought from, ordered from, placed with]
