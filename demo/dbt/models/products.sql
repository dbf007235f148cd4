select products.id, products.name, categories.name as category, list_price
from {{ source('shop', 'products') }}
left join {{ source('shop', 'categories') }} on categories.id = category_id
