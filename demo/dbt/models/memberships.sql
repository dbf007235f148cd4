-- A customer joins the club with their second order, and moves up with the fifth and the twelfth.
select customer_id, tier, ordered_at as valid_from,
       lead(ordered_at) over (partition by customer_id order by nth) as valid_to
from (
  select customer_id, ordered_at, row_number() over (partition by customer_id order by ordered_at, id) as nth
  from {{ ref('orders') }}
  where customer_id is not null
) as numbered
join (values (2, 'bronze'), (5, 'silver'), (12, 'gold')) as tiers (nth, tier) using (nth)
