select id, company, city, country::text, signed_up_on,
       (select min(ordered_at) from {{ ref('orders') }} where customer_id = customers.id) as first_ordered_at
from {{ source('shop', 'customers') }}
where not is_test
