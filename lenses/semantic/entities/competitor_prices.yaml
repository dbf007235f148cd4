name: competitor_prices
description: What other shops charge, from a nightly scan.
source: {table: shop.competitor_prices}
primary_key: [product_id, competitor]
freshness: {feed: price_scan, max_hours: 24, row_flag: price_fresh, stale_rows: mark}
fields:
  - {name: product_id}
  - {name: competitor}
  - {name: price, aliases: [asking price]}
dimensions:
  - {name: competitor}
metrics:
  - name: market_price
    description: The mean of the competitors' prices.
    agg: avg
    expr: competitor_prices.price
    format: currency
    currency: EUR
