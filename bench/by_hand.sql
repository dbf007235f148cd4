-- Each question, and the fastest SQL for it that we could write. bench/run checks that the rows
-- are dst's.

--? revenue
SELECT sum(quantity * unit_price) FROM shop.order_lines
WHERE NOT EXISTS (SELECT FROM shop.orders JOIN shop.customers ON customers.id = customer_id
                  WHERE orders.id = order_id AND is_test);

--? revenue by country last quarter
SELECT ship_country, sum(quantity * unit_price)
FROM shop.order_lines JOIN shop.orders ON id = order_id
WHERE ordered_at >= '2025-01-01 Europe/Helsinki' AND ordered_at < '2025-04-01 Europe/Helsinki'
  AND NOT EXISTS (SELECT FROM shop.customers WHERE id = customer_id AND is_test)
GROUP BY 1 ORDER BY 2 DESC;

--? monthly revenue last year
SELECT date_trunc('month', ordered_at AT TIME ZONE 'Europe/Helsinki')::date, sum(quantity * unit_price)
FROM shop.order_lines JOIN shop.orders ON id = order_id
WHERE ordered_at >= '2024-01-01 Europe/Helsinki' AND ordered_at < '2025-01-01 Europe/Helsinki'
  AND NOT EXISTS (SELECT FROM shop.customers WHERE id = customer_id AND is_test)
GROUP BY 1 ORDER BY 1;

--? top 5 products by units sold
SELECT name, units
FROM (SELECT product_id, sum(quantity) AS units FROM shop.order_lines
      WHERE NOT EXISTS (SELECT FROM shop.orders JOIN shop.customers ON customers.id = customer_id
                        WHERE orders.id = order_id AND is_test)
      GROUP BY 1
      ORDER BY 2 DESC FETCH FIRST 5 ROWS WITH TIES) AS best
JOIN shop.products ON id = product_id ORDER BY 2 DESC;

--? revenue by category
SELECT categories.name, sum(revenue)
FROM (SELECT product_id, sum(quantity * unit_price) AS revenue FROM shop.order_lines
      WHERE NOT EXISTS (SELECT FROM shop.orders JOIN shop.customers ON customers.id = customer_id
                        WHERE orders.id = order_id AND is_test)
      GROUP BY 1) AS sold
JOIN shop.products ON products.id = product_id
LEFT JOIN shop.categories ON categories.id = category_id
GROUP BY categories.id ORDER BY 2 DESC;

--? revenue by tag
SELECT name, sum(revenue)
FROM (SELECT product_id, sum(quantity * unit_price) AS revenue FROM shop.order_lines
      WHERE NOT EXISTS (SELECT FROM shop.orders JOIN shop.customers ON customers.id = customer_id
                        WHERE orders.id = order_id AND is_test)
      GROUP BY 1) AS sold
JOIN shop.product_tags USING (product_id)
JOIN shop.tags ON id = tag_id
GROUP BY id ORDER BY 2 DESC;

--? top 10 customers by revenue last year
SELECT name, revenue
FROM (SELECT customer_id, sum(quantity * unit_price) AS revenue
      FROM shop.order_lines JOIN shop.orders ON id = order_id
      WHERE ordered_at >= '2024-01-01 Europe/Helsinki' AND ordered_at < '2025-01-01 Europe/Helsinki'
      GROUP BY 1) AS spent
JOIN shop.customers ON id = customer_id
WHERE NOT is_test ORDER BY 2 DESC FETCH FIRST 10 ROWS WITH TIES;

--? how many customers never bought tents
SELECT count(*) FROM shop.customers
WHERE NOT is_test AND NOT EXISTS (
  SELECT FROM shop.orders JOIN shop.order_lines ON order_id = orders.id
  JOIN shop.products ON products.id = product_id JOIN shop.categories ON categories.id = category_id
  WHERE customer_id = customers.id AND categories.name = 'Tents');

--? buyers by country
SELECT ship_country, count(customer_id)
FROM (SELECT DISTINCT ship_country, customer_id FROM shop.orders
      WHERE NOT EXISTS (SELECT FROM shop.customers WHERE id = customer_id AND is_test)) AS buyer
GROUP BY 1 ORDER BY 2 DESC;

--? revenue in 2024 vs 2023
SELECT later, earlier, later - earlier, (later - earlier) / earlier
FROM (SELECT sum(quantity * unit_price) FILTER (WHERE ordered_at >= '2024-01-01 Europe/Helsinki') AS later,
             sum(quantity * unit_price) FILTER (WHERE ordered_at < '2024-01-01 Europe/Helsinki') AS earlier
      FROM shop.order_lines JOIN shop.orders ON id = order_id
      WHERE ordered_at >= '2023-01-01 Europe/Helsinki' AND ordered_at < '2025-01-01 Europe/Helsinki'
        AND NOT EXISTS (SELECT FROM shop.customers WHERE id = customer_id AND is_test)) AS years;

--? how many customers have more than 10 orders
SELECT count(*)
FROM (SELECT customer_id FROM shop.orders GROUP BY 1 HAVING count(*) > 10) AS regular
JOIN shop.customers ON id = customer_id WHERE NOT is_test;

--? top 2 products by revenue in each category
SELECT product, category, revenue
FROM (SELECT products.name AS product, categories.name AS category, revenue,
             rank() OVER (PARTITION BY category_id ORDER BY revenue DESC) AS place
      FROM (SELECT product_id, sum(quantity * unit_price) AS revenue FROM shop.order_lines
            WHERE NOT EXISTS (SELECT FROM shop.orders JOIN shop.customers ON customers.id = customer_id
                              WHERE orders.id = order_id AND is_test)
            GROUP BY 1) AS sold
      JOIN shop.products ON products.id = product_id
      LEFT JOIN shop.categories ON categories.id = category_id) AS ranked
WHERE place <= 2 ORDER BY 2, 3 DESC;

--? rolling 3 month revenue by month last year
SELECT * FROM (
  SELECT month, sum(revenue) OVER (ORDER BY month RANGE interval '2 months' PRECEDING)
  FROM (SELECT date_trunc('month', ordered_at AT TIME ZONE 'Europe/Helsinki')::date AS month,
               sum(quantity * unit_price) AS revenue
        FROM shop.order_lines JOIN shop.orders ON id = order_id
        WHERE ordered_at >= '2023-11-01 Europe/Helsinki' AND ordered_at < '2025-01-01 Europe/Helsinki'
          AND NOT EXISTS (SELECT FROM shop.customers WHERE id = customer_id AND is_test)
        GROUP BY 1) AS monthly) AS rolling
WHERE month >= '2024-01-01' ORDER BY 1;

--? how many customers bought Tents but not Footwear
SELECT count(*) FROM shop.customers
WHERE NOT is_test
  AND EXISTS (SELECT FROM shop.orders JOIN shop.order_lines ON order_id = orders.id
              JOIN shop.products ON products.id = product_id JOIN shop.categories ON categories.id = category_id
              WHERE customer_id = customers.id AND categories.name = 'Tents')
  AND NOT EXISTS (SELECT FROM shop.orders JOIN shop.order_lines ON order_id = orders.id
                  JOIN shop.products ON products.id = product_id JOIN shop.categories ON categories.id = category_id
                  WHERE customer_id = customers.id AND categories.name = 'Footwear');

--? average revenue per customer last year
SELECT avg(revenue)
FROM (SELECT customer_id, sum(quantity * unit_price) AS revenue
      FROM shop.order_lines JOIN shop.orders ON id = order_id
      WHERE ordered_at >= '2024-01-01 Europe/Helsinki' AND ordered_at < '2025-01-01 Europe/Helsinki'
      GROUP BY 1) AS spent
JOIN shop.customers ON id = customer_id WHERE NOT is_test;
