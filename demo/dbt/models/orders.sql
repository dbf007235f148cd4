select orders.id, customer_id, ordered_at, shipped_at, status::text, channel, coupon, shipping_fee,
       ship_country::text,
       case when ship_country in ('FI', 'SE', 'NO', 'EE') then 'FI' else 'DE' end as origin_country,
       goods.total
from {{ source('shop', 'orders') }}
join (
  select order_id, sum(quantity * unit_price) as total
  from {{ source('shop', 'order_lines') }}
  group by order_id
) as goods on goods.order_id = orders.id
