left: work_order
right: part
on: work_order.part_id = part.id
relationship: many_to_one
verbs: [made, produced]
