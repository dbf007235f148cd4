left: stock_counts
right: warehouses
on: stock_counts.warehouse_id = warehouses.id
relationship: many_to_one
verbs: [holds, stocks]
