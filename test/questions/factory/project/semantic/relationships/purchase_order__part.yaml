left: purchase_order
right: part
on: purchase_order.part_id = part.id
relationship: many_to_one
verbs: [bought, ordered, purchased]
