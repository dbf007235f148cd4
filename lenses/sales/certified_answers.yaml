- question: How many customers came back for a second order?
  sql: |
    SELECT count(*) AS repeat_customers
    FROM (SELECT FROM shop.orders WHERE customer_id IS NOT NULL
          GROUP BY customer_id HAVING count(*) > 1) AS returning_customer

- question: free shipping bill for {span}
  sql: |
    SELECT sum(shipping_fee) AS fees_waived FROM shop.orders
    WHERE coupon = 'CLUB_5' AND ordered_at >= {span.start} AND ordered_at < {span.end}
  slots: {span: {type: date_range}}
  sample_bindings: [{span: 2000-01-01/2099-12-31}]
