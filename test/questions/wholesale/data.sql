-- A food wholesaler with four warehouses, up to 22 May 2025. All of it is made up.
CREATE SCHEMA wholesale;
SET search_path = wholesale;

CREATE TABLE warehouses (id int PRIMARY KEY, name text NOT NULL, state text NOT NULL, capacity int NOT NULL);
CREATE TABLE reps (id int PRIMARY KEY, name text NOT NULL, territory text NOT NULL, hired_on date NOT NULL);
CREATE TABLE customers (
  id int PRIMARY KEY, name text NOT NULL UNIQUE, segment text NOT NULL, city text NOT NULL, rep_id int REFERENCES reps,
  payment_terms text NOT NULL, credit_limit numeric, phone text, on_credit_hold boolean NOT NULL, opened_on date NOT NULL);
CREATE TABLE categories (id int PRIMARY KEY, name text NOT NULL, storage text NOT NULL);
CREATE TABLE suppliers (id int PRIMARY KEY, name text NOT NULL, country text NOT NULL);
CREATE TABLE products (
  id int PRIMARY KEY, sku text NOT NULL UNIQUE, name text NOT NULL UNIQUE, category_id int NOT NULL REFERENCES categories,
  supplier_id int REFERENCES suppliers, list_price numeric NOT NULL, unit_cost numeric NOT NULL, shelf_life int,
  organic boolean NOT NULL, discontinued boolean NOT NULL);
CREATE TABLE orders (
  id int PRIMARY KEY, number text NOT NULL UNIQUE, customer_id int NOT NULL REFERENCES customers,
  warehouse_id int NOT NULL REFERENCES warehouses, channel text NOT NULL, status text NOT NULL, ordered_on date NOT NULL,
  promised_on date NOT NULL, shipped_on date, delivered_on date, delivery_fee numeric NOT NULL);
CREATE TABLE order_lines (
  id int PRIMARY KEY, order_id int NOT NULL REFERENCES orders, product_id int NOT NULL REFERENCES products,
  quantity int NOT NULL, unit_price numeric NOT NULL, discount numeric NOT NULL, amount numeric NOT NULL, cost numeric NOT NULL);
CREATE TABLE returns (
  id int PRIMARY KEY, rma text NOT NULL UNIQUE, line_id int NOT NULL REFERENCES order_lines, returned_on date NOT NULL,
  reason text, quantity int NOT NULL, credit numeric NOT NULL);

-- The last one has not shipped yet.
INSERT INTO warehouses VALUES
  (1, 'Joliet', 'Illinois', 5200), (2, 'Kenosha', 'Wisconsin', 3100), (3, 'Elkhart', 'Indiana', 2400), (4, 'Rockford', 'Illinois', 1800);

-- The last one has no customer.
INSERT INTO reps
SELECT n, pg_temp.person(n * 11), (ARRAY['North', 'South', 'East', 'West'])[1 + n % 4], date '2016-03-01' + n * 365
FROM generate_series(1, 9) AS n;

-- The last six have never ordered.
INSERT INTO customers
SELECT n, (ARRAY['Bluebird', 'Copper', 'Elmwood', 'Harbor', 'Ivy', 'Lakeside', 'Magnolia', 'Oakwood', 'Prairie', 'Redstone',
                 'Summit', 'Union', 'Willow'])[1 + n % 13] || ' ' ||
          (ARRAY['Grill', 'Bistro', 'Roasters', 'Inn', 'Academy', 'Market', 'Events'])[1 + n % 7],
       (ARRAY['restaurant', 'restaurant', 'cafe', 'hotel', 'school', 'grocer', 'caterer'])[1 + n % 7],
       (ARRAY['Chicago', 'Milwaukee', 'Madison', 'Indianapolis', 'Peoria', 'South Bend'])[1 + pg_temp.favour(n, 1, 6)],
       CASE WHEN n % 19 > 0 THEN 1 + pg_temp.roll(n, 2, 8) END,
       pg_temp.pick(n, 3, 'net 30', 'net 30', 'net 30', 'net 60', 'COD'),
       CASE WHEN n % 9 > 0 THEN 2000 + 500 * (n * 29 % 83) END,
       CASE WHEN n % 8 > 0 THEN '555-01' || lpad(n::text, 2, '0') END, n % 11 = 4,
       date '2020-01-15' + floor(1925 * (n / 80.0) ^ 1.2)::int
FROM generate_series(1, 80) AS n;

-- The last one has no product.
INSERT INTO categories VALUES
  (1, 'Dairy', 'chilled'), (2, 'Meat', 'chilled'), (3, 'Seafood', 'frozen'), (4, 'Produce', 'chilled'), (5, 'Bakery', 'ambient'),
  (6, 'Dry Goods', 'ambient'), (7, 'Beverages', 'ambient'), (8, 'Desserts', 'frozen'), (9, 'Disposables', 'ambient');

-- The last one supplies nothing.
INSERT INTO suppliers VALUES
  (1, 'Hartwell Farms', 'United States'), (2, 'Great Plains Packing', 'United States'), (3, 'Nordkyst', 'Norway'),
  (4, 'Valle Verde', 'Mexico'), (5, 'Molino Rossi', 'Italy'), (6, 'Laurentian Foods', 'Canada'), (7, 'Tri-County Supply', 'United States'),
  (8, 'Andina Exports', 'Peru');

-- The last product of Produce, Dry Goods and Desserts has never sold.
INSERT INTO products
SELECT n, 'SKU-' || 1000 + n, name, category,
       CASE WHEN n % 17 > 0 THEN CASE WHEN n % 3 = 0 THEN 6 + n % 2 ELSE (ARRAY[1, 2, 3, 4, 7, 5, 4, 1])[category] END END,
       price, round(price * (58 + pg_temp.roll(n, 5, 26)) / 100, 2),
       CASE WHEN n % 20 > 0 THEN (ARRAY[10, 5, 150, 4, 3, 300, 120, 90])[category] * (10 + pg_temp.roll(n, 6, 20)) / 10 END,
       pg_temp.roll(n, 7, 4) = 0, n % 14 = 5
FROM unnest(ARRAY['Whole Milk', 'Salted Butter', 'Cheddar', 'Mozzarella', 'Greek Yogurt', 'Heavy Cream',
  'Chicken Breast', 'Ground Beef', 'Ribeye', 'Bacon', 'Pork Belly', 'Lamb Chops',
  'Salmon Fillet', 'Shrimp', 'Cod Loin', 'Scallops', 'Calamari', 'Crab Cakes',
  'Roma Tomatoes', 'Avocados', 'Romaine', 'Russet Potatoes', 'Lemons', 'Fennel',
  'Sourdough', 'Brioche Buns', 'Croissants', 'Bagels', 'Tortillas', 'Rye Loaf',
  'Basmati Rice', 'Penne', 'Olive Oil', 'Bread Flour', 'Cane Sugar', 'Farro',
  'Orange Juice', 'Espresso Beans', 'Sparkling Water', 'Green Tea', 'Lemonade', 'Cold Brew',
  'Vanilla Gelato', 'Cheesecake', 'Brownies', 'Apple Pie', 'Tiramisu', 'Mango Sorbet']) WITH ORDINALITY AS p (name, n),
LATERAL (SELECT 1 + (n::int - 1) / 6 AS category) AS a,
LATERAL (SELECT round((ARRAY[28, 70, 85, 18, 20, 24, 22, 36])[category] * (100 + pg_temp.roll(n, 4, 110)) / 100.0, 2) AS price) AS b;

-- Some customers stop ordering in the autumn of 2024.
INSERT INTO orders
SELECT n, 'SO-' || 40000 + n, customer,
       CASE WHEN customer % 5 = 0 THEN 1 + customer % 3 ELSE 1 + pg_temp.favour(n, 8, 3) END,
       CASE WHEN customer % 12 = 0 THEN 'phone' ELSE pg_temp.pick(n, 9, 'online', 'online', 'online', 'phone', 'email', 'EDI') END,
       status, day, day + 4, CASE WHEN status IN ('shipped', 'delivered') THEN ship END,
       CASE WHEN status = 'delivered' THEN arrive END, (ARRAY[0, 0, 15, 25, 40])[1 + pg_temp.roll(n, 10, 5)]
FROM generate_series(1, 1000) AS n,
LATERAL (SELECT date '2023-01-02' + floor(871 * (n / 1000.0) ^ 0.8)::int AS day) AS a,
LATERAL (SELECT 1 + pg_temp.roll(n, 11, least(74, floor(80 * ((day - date '2020-01-15') / 1925.0) ^ (1 / 1.2))::int)) AS drawn,
                day + pg_temp.favour(n, 12, 5) AS ship) AS b,
LATERAL (SELECT CASE WHEN drawn % 10 = 7 AND day > '2024-10-01' THEN drawn - 5 ELSE drawn END AS customer,
                ship + 1 + pg_temp.favour(n, 13, 4) AS arrive) AS c,
LATERAL (SELECT CASE WHEN pg_temp.roll(n, 14, 100) < 5 THEN 'cancelled'
                     WHEN ship > '2025-05-22' OR (day > '2025-04-20' AND n % 8 = 0) THEN 'pending'
                     WHEN arrive > '2025-05-22' THEN 'shipped' ELSE 'delivered' END AS status) AS d;

-- Cancelling an order removes its lines.
INSERT INTO order_lines
SELECT row_number() OVER (ORDER BY o.id, k), o.id, p.id, quantity, list_price, discount,
       round(quantity * list_price * (1 - discount), 2), quantity * unit_cost
FROM orders AS o, generate_series(1, 1 + pg_temp.favour(o.id, 15, 6)) AS k,
LATERAL (SELECT 1 + pg_temp.favour(o.id * 8 + k, 16, 40) AS quantity,
                (ARRAY[0, 0, 0, 0, 0.05, 0.05, 0.1, 0.15, 0.2])[1 + pg_temp.roll(o.id * 8 + k, 17, 9)] AS discount) AS drawn,
products AS p
WHERE status <> 'cancelled' AND p.id = 1 + (pg_temp.roll(o.id, 18, 47) + k * (1 + pg_temp.roll(o.id, 19, 46))) % 47
  AND p.id NOT IN (24, 36) AND NOT (discontinued AND ordered_on > '2025-02-01');

DELETE FROM orders AS o WHERE status <> 'cancelled' AND NOT EXISTS (SELECT FROM order_lines WHERE order_id = o.id);

INSERT INTO returns
SELECT row_number() OVER w, 'RMA-' || 300 + row_number() OVER w, l.id, day,
       CASE WHEN pg_temp.roll(l.id, 20, 12) > 0
            THEN pg_temp.pick(l.id, 21, 'damaged', 'damaged', 'damaged', 'expired', 'expired', 'wrong item', 'poor quality') END,
       back, round(amount * back / quantity, 2)
FROM order_lines AS l JOIN orders AS o ON o.id = order_id,
LATERAL (SELECT delivered_on + pg_temp.favour(l.id, 22, 15) AS day, 1 + pg_temp.roll(l.id, 23, quantity) AS back) AS drawn
WHERE pg_temp.roll(l.id, 24, 100) < 9 AND product_id % 15 > 0 AND day <= '2025-05-22'
WINDOW w AS (ORDER BY day, l.id);
