left: order
right: warehouse
on: order.warehouse_id = warehouse.id
relationship: many_to_one
verbs: [shipped from, fulfilled by]
