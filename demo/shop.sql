-- Generates schema `shop`: three years of an outdoor shop in Helsinki. All of it is made up.
--
--   psql -f demo/shop.sql [-v scale=1000] [-v today=2025-06-30]
--
-- Each unit of scale is 4,000 orders with about 10,000 lines. Every value comes from a hash of its
-- row's number, so the same `scale` and the same past `today` always give the same rows.
\set ON_ERROR_STOP on
\if :{?scale}
\else
  \set scale 1
\endif
\if :{?today}
\else
  SELECT (now() AT TIME ZONE 'Europe/Helsinki')::date AS today \gset
\endif
SELECT (4000 * :scale)::int AS orders, (400 * :scale)::int AS customers \gset

BEGIN;
CREATE SCHEMA shop;
CREATE TYPE shop.order_status AS ENUM ('placed', 'shipped', 'delivered', 'returned');

CREATE TABLE shop.customers (
  id integer NOT NULL,
  name text NOT NULL,
  email text NOT NULL,
  password_hash text NOT NULL,
  company text,
  city text,
  country char(2),
  signed_up_on date NOT NULL,
  is_test boolean NOT NULL
);
CREATE TABLE shop.categories (id integer PRIMARY KEY, name text NOT NULL);
CREATE TABLE shop.products (
  id integer PRIMARY KEY,
  name text NOT NULL,
  category_id integer REFERENCES shop.categories,
  list_price numeric(8, 2) NOT NULL,
  unit_cost numeric(8, 2) NOT NULL,
  weight_kg real
);
CREATE TABLE shop.tags (id integer PRIMARY KEY, name text NOT NULL);
CREATE TABLE shop.product_tags (
  product_id integer REFERENCES shop.products,
  tag_id integer REFERENCES shop.tags,
  PRIMARY KEY (product_id, tag_id)
);
CREATE TABLE shop.orders (
  id integer NOT NULL,
  customer_id integer,
  ordered_at timestamptz NOT NULL,
  shipped_at timestamp,
  status shop.order_status NOT NULL,
  channel text NOT NULL,
  ship_country char(2) NOT NULL,
  coupon text,
  shipping_fee numeric(6, 2) NOT NULL
);
CREATE TABLE shop.order_lines (
  order_id integer NOT NULL,
  line_number smallint NOT NULL,
  product_id integer NOT NULL,
  quantity integer NOT NULL,
  unit_price numeric(8, 2) NOT NULL
);
CREATE TABLE shop.warehouses (id integer PRIMARY KEY, name text NOT NULL);
CREATE TABLE shop.stock_counts (
  counted_on date,
  warehouse_id integer REFERENCES shop.warehouses,
  product_id integer REFERENCES shop.products,
  units integer NOT NULL,
  PRIMARY KEY (counted_on, warehouse_id, product_id)
);
CREATE TABLE shop.competitor_prices (
  product_id integer REFERENCES shop.products,
  competitor text,
  price numeric(8, 2) NOT NULL,
  price_fresh boolean NOT NULL,
  PRIMARY KEY (product_id, competitor)
);

COMMENT ON COLUMN shop.orders.customer_id IS 'NULL for a guest checkout';
COMMENT ON COLUMN shop.orders.shipped_at IS 'In UTC, as the carrier reports it';
COMMENT ON TABLE shop.stock_counts IS 'A full count every Monday';

-- A whole number from 0 to sides - 1 that depends only on the row and the salt.
CREATE FUNCTION pg_temp.roll(row_number bigint, salt integer, sides integer) RETURNS integer
  LANGUAGE sql IMMUTABLE
  RETURN ((hashint8extended(row_number, salt) & 2147483647) % sides)::integer;

-- The same, with low numbers more likely, as best sellers and regulars are.
CREATE FUNCTION pg_temp.favour(row_number bigint, salt integer, sides integer) RETURNS integer
  LANGUAGE sql IMMUTABLE
  RETURN least(pg_temp.roll(row_number, salt, sides), pg_temp.roll(row_number, salt + 100, sides));

INSERT INTO shop.categories VALUES
  (1, 'Tents'), (2, 'Footwear'), (3, 'Clothing'), (4, 'Backpacks'), (5, 'Cooking'),
  (6, 'Climbing'), (7, 'Maps & Books'), (8, 'Skis');

-- Two products share a name, one has no category, and the last two have never sold.
INSERT INTO shop.products
SELECT row_number() OVER (), name, category_id, price,
       round(price * (45 + pg_temp.roll(row_number() OVER (), 1, 25)) / 100, 2), weight_kg
FROM (VALUES
  ('Merino Socks', 3, 19.90, 0.1), ('Trail Runner', 2, 129.00, 0.6),
  ('Ridge Tent', 1, 349.00, 2.4), ('Daypack 20', 4, 69.00, 0.7),
  ('Pocket Stove', 5, 44.50, 0.3), ('Rain Shell', 3, 189.00, 0.4),
  ('Fell Boot', 2, 219.00, 1.5), ('Enamel Mug', 5, 12.00, 0.2),
  ('Down Jacket', 3, 259.00, 0.5), ('Expedition 65', 4, 239.00, 2.1),
  ('Lapland Atlas', 7, 34.00, 0.9), ('Chalk Bag', 6, 17.50, 0.1),
  ('Dome Tent', 1, 499.00, 3.2), ('Camp Sandal', 2, 54.00, 0.4),
  ('Gift Card', NULL, 50.00, NULL), ('Rope 60 m', 6, 169.00, 3.8),
  ('Coffee Kettle', 5, 39.00, 0.5), ('100% Wool Beanie', 3, 29.00, 0.1),
  ('Tarp', 1, 79.00, 0.8), ('Harness', 6, 74.00, 0.4),
  ('Birds of the North', 7, 27.00, 0.6), ('Trail Runner', 4, 89.00, 0.3),
  ('Snow Anchor', 6, 42.00, 0.4), ('Forest Ski', 8, 389.00, 3.1)
) AS product (name, category_id, price, weight_kg);

INSERT INTO shop.tags VALUES
  (1, 'waterproof'), (2, 'ultralight'), (3, 'recycled'), (4, 'handmade'), (5, 'vegan');

INSERT INTO shop.product_tags
SELECT products.id, tags.id FROM shop.products, shop.tags
WHERE pg_temp.roll(products.id * 10 + tags.id, 2, 10) < 3;

CREATE TEMP TABLE place ON COMMIT DROP AS
SELECT row_number() OVER () - 1 AS n, city, country FROM (VALUES
  ('Helsinki', 'FI'), ('Stockholm', 'SE'), ('Tampere', 'FI'), ('Berlin', 'DE'), ('Oslo', 'NO'),
  ('Jyväskylä', 'FI'), ('Malmö', 'SE'), ('München', 'DE'), ('Copenhagen', 'DK'), ('London', 'GB'),
  ('Tromsø', 'NO'), ('Tallinn', 'EE'), ('Seattle', 'US'), ('Lyon', 'FR'), ('Kraków', 'PL'),
  ('London', 'CA')
) AS place (city, country);

-- The names repeat, so there are namesakes. Some customers gave no address.
INSERT INTO shop.customers
SELECT id,
       (ARRAY['Aino', 'Björn', 'Chloé', 'Dara', 'Eero', 'Freya', 'Göran', 'Hana', 'Ivo', 'Jonna',
              'Kai', 'Lena', 'Mikko', 'Noor', 'Oskar', 'Pia', 'Rune', 'Saara', 'Timo', 'Ulla',
              'Veera', 'Wim', 'Yrjö', 'Zofia'])[1 + pg_temp.roll(id, 3, 24)] || ' ' ||
       (ARRAY['Aalto', 'Berg', 'Dahl', 'Ek', 'Fischer', 'Hämäläinen', 'Ilves', 'Jensen', 'Koivu',
              'Lind', 'Meyer', 'Niemi', 'O''Neill', 'Petit', 'Rask', 'Salo', 'Tamm', 'Vik',
              'Wójcik', 'Åberg'])[1 + pg_temp.roll(id, 4, 20)],
       'customer' || id || '@example.com',
       md5(id::text),
       CASE WHEN pg_temp.roll(id, 5, 8) = 0 THEN
         (ARRAY['Fjord Guides', 'Aurora Camps', 'Summit School'])[1 + pg_temp.roll(id, 6, 3)] END,
       city, country,
       :'today'::date - 1096 - pg_temp.roll(id, 7, 700),
       id > :customers - 3
FROM generate_series(1, :customers) AS id
LEFT JOIN place ON n = pg_temp.favour(id, 8, 16) AND pg_temp.roll(id, 9, 25) > 0
ORDER BY id;

-- Trade grows over the three years. The last 5% of customers, the test accounts among them, have
-- never ordered.
INSERT INTO shop.orders
SELECT drawn.id, customer_id, ordered_at,
       CASE WHEN age >= 3 THEN
         (ordered_at AT TIME ZONE 'UTC') + (6 + pg_temp.roll(drawn.id, 10, 42)) * interval '1 hour' END,
       CASE WHEN age < 3 THEN 'placed'
            WHEN age < 8 THEN 'shipped'
            WHEN pg_temp.roll(drawn.id, 11, 14) = 0 THEN 'returned'
            ELSE 'delivered' END::shop.order_status,
       (ARRAY['web', 'app', 'phone'])[1 + pg_temp.favour(drawn.id, 12, 3)],
       coalesce(customers.country, 'FI'),
       (ARRAY['WELCOME10', 'HIKER15', 'CLUB_5'])[1 + pg_temp.roll(drawn.id, 13, 15)],
       CASE WHEN coalesce(customers.country, 'FI') = 'FI' THEN 4.90 ELSE 12.50 END
FROM (
  SELECT id, age,
         CASE WHEN pg_temp.roll(id, 14, 20) > 0
              THEN 1 + pg_temp.favour(id, 15, :customers * 19 / 20) END AS customer_id,
         ((:'today'::date - age) + pg_temp.roll(id, 16, 86400) * interval '1 second')
           AT TIME ZONE 'Europe/Helsinki' AS ordered_at
  FROM generate_series(1, :orders) AS id,
       LATERAL (SELECT floor(1096 * (1 - (id::float8 / :orders) ^ 0.8))::integer AS age) AS days
) AS drawn
LEFT JOIN shop.customers ON customers.id = customer_id
WHERE ordered_at <= now()
ORDER BY drawn.id;

INSERT INTO shop.order_lines
SELECT orders.id, line_number, products.id, 1 + pg_temp.favour(line, 17, 3),
       round(list_price * CASE WHEN coupon IS NULL THEN 1 ELSE 0.9 END, 2)
FROM shop.orders
CROSS JOIN generate_series(1, 1 + pg_temp.roll(orders.id, 18, 4)) AS line_number
CROSS JOIN LATERAL (SELECT orders.id * 4::bigint + line_number AS line) AS numbered
JOIN shop.products ON products.id = 1 + pg_temp.favour(line, 19, 22)
ORDER BY orders.id, line_number;

INSERT INTO shop.warehouses VALUES (1, 'Vantaa'), (2, 'Hamburg');

-- A product that is out of stock has no row.
INSERT INTO shop.stock_counts
SELECT date_trunc('week', :'today'::timestamp)::date - 7 * week, warehouses.id, products.id, units
FROM generate_series(0, 59) AS week, shop.warehouses, shop.products,
     pg_temp.roll((week * 10 + warehouses.id) * 100 + products.id, 20, 60) AS units
WHERE units > 3;

INSERT INTO shop.competitor_prices
SELECT id, competitor, round(list_price * (85 + pg_temp.roll(id * 10 + n, 21, 30)) / 100, 2), true
FROM shop.products,
     unnest(ARRAY['Peak Outlet', 'Wild Supply']) WITH ORDINALITY AS rival (competitor, n)
WHERE id <= 6;

-- The large tables get their keys last, which is faster.
ALTER TABLE shop.customers ADD PRIMARY KEY (id);
ALTER TABLE shop.orders ADD PRIMARY KEY (id),
  ADD FOREIGN KEY (customer_id) REFERENCES shop.customers;
ALTER TABLE shop.order_lines ADD PRIMARY KEY (order_id, line_number),
  ADD FOREIGN KEY (order_id) REFERENCES shop.orders,
  ADD FOREIGN KEY (product_id) REFERENCES shop.products;
CREATE INDEX ON shop.orders (ordered_at);
CREATE INDEX ON shop.orders (customer_id);
CREATE INDEX ON shop.order_lines (product_id);

DROP FUNCTION pg_temp.favour, pg_temp.roll;
COMMIT;

VACUUM ANALYZE shop.customers, shop.categories, shop.products, shop.tags, shop.product_tags,
  shop.orders, shop.order_lines, shop.warehouses, shop.stock_counts, shop.competitor_prices;
