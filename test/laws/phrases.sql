-- The words that the laws draw their questions from, for the demo's lens `sales`.
CREATE SCHEMA law;

-- A row is known by its label, so namesakes get their key.
UPDATE shop.customers SET name = name || ' ' || id
WHERE name IN (SELECT name FROM shop.customers GROUP BY name HAVING count(*) > 1);
UPDATE shop.products SET name = name || ' ' || id
WHERE name IN (SELECT name FROM shop.products GROUP BY name HAVING count(*) > 1);

-- So small a shop has no customer without an address, and a negation must keep them.
UPDATE shop.customers SET city = NULL WHERE id % 13 = 0;

CREATE TABLE law.subject AS
SELECT 'customers' AS nouns, array_agg(name) AS labels FROM shop.customers WHERE NOT is_test
UNION ALL SELECT 'products', array_agg(name) FROM shop.products
UNION ALL SELECT 'orders', array_agg(id::text) FROM shop.orders;

-- Each holds for some rows of its subject, and its negation for all the others.
CREATE TABLE law.clause (nouns text, words text, negation text);
INSERT INTO law.clause VALUES
  ('customers', 'are in Helsinki', 'are not in Helsinki'),
  ('customers', 'are business customers', 'are not business customers'),
  ('customers', 'have a city', 'have no city'),
  ('customers', 'have a signup date in 2021', 'do not have a signup date in 2021'),
  ('customers', 'bought Tents', 'did not buy Tents'),
  ('customers', 'bought Harness', 'never bought Harness'),
  ('customers', 'have more than 10 orders', 'have fewer than 11 orders'),
  ('customers', 'have phone orders', 'have no phone orders'),
  ('customers', 'have spent more than 3000', 'have not spent more than 3000'),
  ('customers', 'made an order in March 2024', 'made no order in March 2024'),
  ('products', 'are in Clothing', 'are not in Clothing'),
  ('products', 'are premium', 'are not premium'),
  ('products', 'have a price over 100', 'do not have a price over 100'),
  ('products', 'have a weight under 1', 'do not have a weight under 1'),
  ('products', 'are tagged waterproof', 'are not tagged waterproof'),
  ('products', 'have tags', 'have no tags'),
  ('products', 'have revenue over 10000', 'do not have revenue over 10000'),
  ('products', 'were sold in February 2023', 'were not sold in February 2023'),
  ('orders', 'have channel web', 'do not have channel web'),
  ('orders', 'have a coupon', 'have no coupon'),
  ('orders', 'have coupon WELCOME10', 'do not have coupon WELCOME10'),
  ('orders', 'are exports', 'are not exports'),
  ('orders', 'have an order date in 2024', 'do not have an order date in 2024'),
  ('orders', 'have more than 2 order lines', 'have fewer than 3 order lines'),
  ('orders', 'contain Footwear', 'do not contain Footwear'),
  ('orders', 'were made by business customers', 'were not made by business customers');

-- Measures that add up. A row of one falls in one group of each breakdown that it may take.
CREATE TABLE law.measure (words text, of_lines boolean);
INSERT INTO law.measure VALUES
  ('revenue', true), ('units sold', true), ('number of order lines', true),
  ('order count', false), ('shipping income', false), ('shipments', false);

CREATE TABLE law.breakdown (words text, needs_lines boolean);
INSERT INTO law.breakdown VALUES
  ('by channel', false), ('by coupon', false), ('by destination', false), ('by city', false),
  ('by customer', false), ('by month', false), ('by week', false), ('by company and channel', false),
  ('by product', true), ('by category', true), ('by price band', true), ('by category and quarter', true);

CREATE FUNCTION law.periods() RETURNS text[] LANGUAGE sql
RETURN ARRAY['', 'in 2024', 'in Q3 2023', 'last quarter', 'since November 2023', 'in the last 90 days',
             'before 2024', 'year to date'];

CREATE FUNCTION law.filters() RETURNS text[] LANGUAGE sql
RETURN ARRAY['', '', 'for app', 'for exports', 'from business customers', 'in Stockholm', 'excluding phone'];

-- The words above that no question can lose and mean the same. "Channel" is not one: "web" implies it.
CREATE FUNCTION law.is_content(word text) RETURNS boolean LANGUAGE sql
RETURN word ~ '^(\d+|[A-Z].*)$' OR word = ANY (ARRAY[
  'not', 'no', 'never', 'excluding', 'more', 'fewer', 'over', 'under', 'since', 'before', 'business',
  'exports', 'premium', 'waterproof', 'web', 'app', 'phone', 'city', 'destination', 'month', 'week',
  'quarter', 'category', 'company', 'revenue', 'shipments']);

-- No question above has one of these values.
CREATE TABLE law.intruder (kind text, words text[]);
INSERT INTO law.intruder VALUES
  ('an unknown word', '{refurbished,wholesale,fraudulent,glorpish,seasonal}'),
  ('a stored value', '{Oslo,HIKER15,Cooking,handmade,Tarp}'),
  ('a negation', '{not,never,without}');
