left: inspection
right: work_order
on: inspection.work_order_id = work_order.id
relationship: many_to_one
verbs: [inspected]
