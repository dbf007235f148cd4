# The demo shop as a dbt project. Load demo/shop.sql, then run `dbt build` in this folder.
name: shop
profile: shop
flags:
  send_anonymous_usage_stats: false
models:
  shop:
    +materialized: table
