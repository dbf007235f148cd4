select order_id, line_number, product_id, ordered_at, quantity, unit_price, unit_cost
from {{ source('shop', 'order_lines') }}
join {{ source('shop', 'orders') }} on orders.id = order_id
join {{ source('shop', 'products') }} on products.id = product_id
