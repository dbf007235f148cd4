- question: revenue in Sweden
  reference_sql: |
    SELECT sum(quantity * unit_price) FROM shop.order_lines
    JOIN shop.orders ON orders.id = order_id WHERE ship_country = 'SE'
- question: how many business customers are there
  reference_sql: SELECT count(company) FROM shop.customers WHERE NOT is_test
- question: units sold by channel
  reference_sql: |
    SELECT channel, sum(quantity) FROM shop.order_lines
    JOIN shop.orders ON orders.id = order_id GROUP BY channel
- {question: sales last month, expect: clarify, term: sales}
- {question: return rate by country, expect: refuse}
- {question: conversion rate, expect: refuse}
