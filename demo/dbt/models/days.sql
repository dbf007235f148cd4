-- Summer runs from April to September. A winter is named after the year in which it starts.
select day::date,
       to_char(day - interval '3 months', 'YYYY')
         || case when extract(month from day) between 4 and 9 then ' Summer' else ' Winter' end as season
from generate_series(
  (select date_trunc('year', min(signed_up_on)::timestamp) from {{ ref('customers') }}),
  (select date_trunc('year', max(ordered_at)::timestamp) + interval '2 years -1 day' from {{ ref('orders') }}),
  interval '1 day'
) as day
