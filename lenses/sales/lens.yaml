name: sales
description: What the shop sold, to whom and when.
timezone: Europe/Helsinki
select:
  entities:
    # Returns and profit belong to the finance lens. Here they are refused, by name or rebuilt.
    - {name: orders, metrics: [order_count, shipments, buyers, shipping_income]}
    - name: order_lines
      metrics: [revenue, units_sold, baskets, average_order_value, revenue_per_buyer, trailing_revenue]
    - customers
    - products
    - categories
    - product_tags
    - tags
  definitions: "*"
access: {allow: [{group: everyone}]}
not_computable:
  - {measure: conversion rate, reason: visits to the site are not in this database}
not_for:
  - {ask: stock, sibling: inventory}
