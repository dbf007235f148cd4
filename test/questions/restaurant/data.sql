-- A restaurant group, up to 18 June 2025. All of it is made up.
CREATE SCHEMA restaurant;
SET search_path = restaurant;

CREATE TABLE sites (
  id int PRIMARY KEY, name text NOT NULL, city text NOT NULL, seats int NOT NULL, has_patio boolean NOT NULL,
  opened_on date NOT NULL);
CREATE TABLE staff (
  id int PRIMARY KEY, name text NOT NULL, site_id int NOT NULL REFERENCES sites, job text NOT NULL,
  hourly_rate numeric NOT NULL, hired_on date NOT NULL, left_on date);
CREATE TABLE menu_items (
  id int PRIMARY KEY, name text NOT NULL, category text NOT NULL, price numeric NOT NULL, unit_cost numeric NOT NULL,
  vegetarian boolean NOT NULL, calories int);
CREATE TABLE checks (
  id int PRIMARY KEY, check_number text NOT NULL UNIQUE, site_id int NOT NULL REFERENCES sites,
  staff_id int NOT NULL REFERENCES staff, opened_at timestamptz NOT NULL, closed_at timestamptz NOT NULL,
  daypart text NOT NULL, order_type text NOT NULL, payment_method text NOT NULL, covers int,
  total numeric NOT NULL, tip numeric NOT NULL, promotion text, training boolean NOT NULL);
CREATE TABLE check_lines (
  id int PRIMARY KEY, check_id int NOT NULL REFERENCES checks, menu_item_id int NOT NULL REFERENCES menu_items,
  quantity int NOT NULL, amount numeric NOT NULL, cost numeric NOT NULL);
CREATE TABLE guests (id int PRIMARY KEY, name text NOT NULL, email text, allergy text, joined_on date NOT NULL);
CREATE TABLE reservations (
  id int PRIMARY KEY, code text NOT NULL UNIQUE, site_id int NOT NULL REFERENCES sites,
  guest_id int NOT NULL REFERENCES guests, booked_on date NOT NULL, reserved_for date NOT NULL,
  party_size int NOT NULL, channel text NOT NULL, occasion text, status text NOT NULL);
CREATE TABLE reviews (
  id int PRIMARY KEY, reference text NOT NULL UNIQUE, site_id int NOT NULL REFERENCES sites,
  guest_id int REFERENCES guests, platform text NOT NULL, rating int NOT NULL, posted_on date NOT NULL, replied_on date);

-- The last site has not traded yet.
INSERT INTO sites VALUES
  (1, 'Riverwalk', 'Chicago', 140, true, '2014-05-09'), (2, 'Wicker Park', 'Chicago', 85, false, '2017-10-13'),
  (3, 'Third Ward', 'Milwaukee', 110, true, '2019-03-22'), (4, 'Capitol Square', 'Madison', 70, false, '2021-08-06'),
  (5, 'Bay View', 'Milwaukee', 60, true, '2023-04-14'), (6, 'Oakbrook', 'Naperville', 95, false, '2025-06-18');

-- The first twenty take orders.
INSERT INTO staff
SELECT n, pg_temp.person(400 + n), CASE WHEN n > 45 THEN 6 ELSE 1 + (n - 1) % 5 END, job,
       CASE job WHEN 'manager' THEN 30 WHEN 'chef' THEN 22 WHEN 'host' THEN 15 ELSE 11 END + pg_temp.roll(n, 1, 24) * 0.25,
       CASE WHEN n > 45 THEN date '2025-05-05' + (n - 45) * 7 WHEN n <= 20 THEN date '2023-04-14' + pg_temp.roll(n, 2, 250)
            ELSE date '2023-04-14' + pg_temp.roll(n, 2, 660) END,
       CASE WHEN n IN (23, 29, 32, 36, 39) THEN date '2025-02-10' + n * 3 END
FROM generate_series(1, 49) AS n,
LATERAL (SELECT CASE WHEN n <= 15 OR n > 47 THEN 'server' WHEN n <= 20 THEN 'bartender' WHEN n <= 35 OR n = 47 THEN 'chef'
                     WHEN n <= 40 THEN 'host' ELSE 'manager' END AS job) AS drawn;

-- The last two have never been ordered.
INSERT INTO menu_items VALUES
  (1, 'Cheeseburger', 'entree', 18, 5.9, false, 980), (2, 'Margarita', 'cocktail', 13, 2.6, true, 270),
  (3, 'Fries', 'side', 6, 0.9, true, 450), (4, 'Caesar Salad', 'appetizer', 12, 2.8, false, 420),
  (5, 'Ribeye', 'entree', 44, 19.5, false, 1150), (6, 'Lemonade', 'soda', 4.5, 0.5, true, 160),
  (7, 'Tiramisu', 'dessert', 10.5, 2.4, true, 540), (8, 'Pinot Noir', 'wine', 14.5, 4.3, true, NULL),
  (9, 'Calamari', 'appetizer', 15, 5.1, false, 610), (10, 'Mushroom Risotto', 'entree', 22, 5.2, true, 760),
  (11, 'Pale Ale', 'beer', 8, 2.1, true, 210), (12, 'Roast Chicken', 'entree', 26, 7.7, false, 890),
  (13, 'Cheesecake', 'dessert', 11, 2.9, true, 680), (14, 'Burrata', 'appetizer', 16, 5.8, true, 390),
  (15, 'Grilled Salmon', 'entree', 31, 11.8, false, 640), (16, 'Negroni', 'cocktail', 14, 3.3, true, 200),
  (17, 'Coleslaw', 'side', 5, 0.8, true, 190), (18, 'Chardonnay', 'wine', 12.5, 3.6, true, NULL),
  (19, 'Fish Tacos', 'entree', 19.5, 6.2, false, 710), (20, 'Root Beer', 'soda', 4, 0.6, true, 180),
  (21, 'Oysters', 'appetizer', 24, 11, false, 120), (22, 'Apple Pie', 'dessert', 9.5, 1.9, true, 510),
  (23, 'Pilsner', 'beer', 7.5, 1.8, true, 150), (24, 'Eggplant Parmesan', 'entree', 21, 4.6, true, 820),
  (25, 'Grilled Asparagus', 'side', 8.5, 2.7, true, 90), (26, 'Lobster Roll', 'entree', 36, 17.2, false, 590),
  (27, 'Gazpacho', 'appetizer', 9, 1.7, true, NULL), (28, 'Peach Cobbler', 'dessert', 10, 2.2, true, NULL);

INSERT INTO checks
SELECT n, 'CK' || 50000 + n, site, site + 5 * pg_temp.favour(n, 4, 4), opened,
       opened + interval '1 minute' * CASE kind WHEN 'dine-in' THEN 35 + pg_temp.favour(n, 5, 110) ELSE 8 + pg_temp.roll(n, 5, 25) END,
       CASE WHEN minute < 960 THEN 'lunch' ELSE 'dinner' END, kind,
       pg_temp.pick(n, 6, 'credit', 'credit', 'credit', 'credit', 'debit', 'debit', 'cash', 'cash', 'voucher'),
       CASE WHEN kind = 'dine-in' THEN 1 + pg_temp.favour(n, 7, 8) END, 0, 0,
       CASE WHEN pg_temp.roll(n, 8, 7) = 0 THEN pg_temp.pick(n, 9, 'Happy Hour', 'Happy Hour', 'Kids Eat Free', 'Date Night') END,
       n % 97 = 0
FROM generate_series(1, 1400) AS n,
LATERAL (SELECT date '2024-01-01' + least(533, floor(534 * (n / 1400.0) ^ 0.8)::int) AS day,
                1 + CASE WHEN n % 2 = 0 THEN pg_temp.favour(n, 3, 5) ELSE pg_temp.roll(n, 3, 5) END AS site,
                CASE WHEN pg_temp.roll(n, 10, 5) < 2 THEN 690 + pg_temp.favour(n, 11, 200) ELSE 1020 + pg_temp.roll(n, 11, 270) END AS minute,
                pg_temp.pick(n, 12, 'dine-in', 'dine-in', 'dine-in', 'dine-in', 'takeout', 'delivery') AS kind) AS drawn,
LATERAL (SELECT (day + minute * interval '1 minute') AT TIME ZONE 'America/Chicago' AS opened) AS timed;

INSERT INTO check_lines
SELECT row_number() OVER (ORDER BY check_id, m.id), check_id, m.id, quantity, quantity * price, quantity * unit_cost
FROM (SELECT DISTINCT c.id AS check_id, coalesce(covers, 2) AS people, 1 + pg_temp.favour(c.id * 8 + k, 14, 26) AS item
      FROM checks AS c, generate_series(1, 1 + pg_temp.roll(c.id, 13, 4)) AS k) AS ordered
JOIN menu_items AS m ON m.id = item,
LATERAL (SELECT 1 + pg_temp.roll(check_id * 32 + item, 15, people) AS quantity) AS drawn;

UPDATE checks SET total = due,
  tip = CASE WHEN pg_temp.roll(id, 16, 10) < CASE order_type WHEN 'dine-in' THEN 1 ELSE 5 END THEN 0
             ELSE round(due * (100 + pg_temp.roll(id, 17, 150)) / 1000, 2) END
FROM (SELECT check_id, sum(amount) AS due FROM check_lines GROUP BY 1) AS summed WHERE check_id = id;

-- The last 20 have no reservation.
INSERT INTO guests
SELECT n, pg_temp.person(n), CASE WHEN pg_temp.roll(n, 18, 7) > 0 THEN 'diner' || n || '@example.com' END,
       CASE WHEN pg_temp.roll(n, 19, 5) = 0 THEN pg_temp.pick(n, 20, 'peanut', 'gluten', 'shellfish', 'dairy') END,
       date '2023-03-01' + n * 3 + pg_temp.roll(n, 21, 6)
FROM generate_series(1, 275) AS n;

INSERT INTO reservations
SELECT n, 'RS' || 7000 + n, 1 + pg_temp.roll(n, 22, 5),
       1 + pg_temp.favour(n, 23, least(255, (booked - date '2023-03-07') / 3)), booked, day, 2 + pg_temp.favour(n, 24, 10) * pg_temp.roll(n, 25, 3) / 2,
       pg_temp.pick(n, 26, 'OpenTable', 'OpenTable', 'website', 'website', 'phone'),
       nullif(pg_temp.pick(n, 27, 'birthday', 'birthday', 'anniversary', 'business', '', '', '', '', ''), ''),
       CASE WHEN pg_temp.roll(n, 28, 100) < 13 THEN 'cancelled' WHEN day >= date '2025-06-18' THEN 'confirmed'
            WHEN pg_temp.roll(n, 28, 100) < 22 THEN 'no-show' ELSE 'seated' END
FROM generate_series(1, 900) AS n,
LATERAL (SELECT date '2024-01-01' + floor(546 * (n / 900.0) ^ 0.8)::int AS day) AS dated,
LATERAL (SELECT least(day - pg_temp.favour(n, 29, 45), date '2025-06-17') AS booked) AS drawn;

INSERT INTO reviews
SELECT n, 'RV' || 200 + n, 1 + pg_temp.roll(n, 30, 5),
       CASE WHEN pg_temp.roll(n, 31, 3) > 0 THEN 1 + pg_temp.roll(n, 32, least(270, (day - date '2023-03-07') / 3)) END,
       pg_temp.pick(n, 33, 'Google', 'Google', 'Google', 'Yelp', 'Yelp', 'Tripadvisor'), 5 - pg_temp.favour(n, 34, 5), day,
       CASE WHEN pg_temp.roll(n, 35, 10) < 6 AND day + delay < date '2025-06-18' THEN day + delay END
FROM generate_series(1, 380) AS n,
LATERAL (SELECT date '2024-01-01' + floor(533 * (n / 380.0) ^ 0.85)::int AS day, pg_temp.favour(n, 36, 14) AS delay) AS drawn;
