select counted_on, warehouses.name as warehouse, product_id, units
from {{ source('shop', 'stock_counts') }}
join {{ source('shop', 'warehouses') }} on warehouses.id = warehouse_id
