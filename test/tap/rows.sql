-- dst_rows and dst_create_view.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
\ir ../fixtures/kiosk.sql
SELECT no_plan();

CREATE FUNCTION one_figure(question text) RETURNS numeric
  RETURN (SELECT figure FROM dst_rows(question, 'kiosk') AS answer(figure numeric));

SELECT bag_eq($$SELECT * FROM dst_rows('revenue by year', 'kiosk') AS answer(year date, revenue numeric)$$,
              $$VALUES (date '2023-01-01', 1000.0), ('2024-01-01', 2300)$$, 'rows are typed');
SELECT is_empty($$SELECT * FROM dst_rows(NULL) AS answer(a int)$$, 'a NULL question has no rows');
SELECT throws_ok($$SELECT dst_rows('revenue', 'kiosk')$$, '0A000', NULL, 'columns must be declared');
SELECT throws_ok($$SELECT one_figure('revenue by city')$$, '42804', NULL, 'as many as there are');
SELECT throws_ok($$SELECT * FROM dst_rows('revenue and units', 'kiosk') AS a(units numeric, revenue numeric)$$,
                 '42804', NULL, 'in their order');
SELECT throws_ok($$SELECT * FROM dst_rows('revenue in January 2024', 'kiosk') AS a(revenue int)$$,
                 '22P02', NULL, 'and a figure is not rounded to fit');

SELECT is(dst_ask('list sales', 'kiosk')::jsonb -> 'columns', '["id", "sold_on", "amount", "cost", "quantity", "name"]',
          'a list of sales names their buyers');
SELECT is(count(buyer), 7::bigint, 'in a column that may be declared')
FROM dst_rows('list sales', 'kiosk') AS a(id int, sold_on date, amount numeric, cost numeric, quantity int, buyer text);
SELECT is(count(*), 7::bigint, 'or not')
FROM dst_rows('list sales', 'kiosk') AS a(id int, sold_on date, amount numeric, cost numeric, quantity int);
CREATE ROLE till;
GRANT SELECT ON sale TO till;
SET LOCAL ROLE till;
SELECT is(dst_ask('list sales', 'kiosk')::jsonb -> 'columns', '["id", "sold_on", "amount", "cost", "quantity"]',
          'and which a caller who may not read it does without');
RESET ROLE;

SELECT throws_ok($$SELECT one_figure('volume')$$, 'YD001', NULL, 'a clarification raises');
SELECT throws_ok($$SELECT one_figure('margin')$$, 'YD002', NULL, 'a refusal raises');
SELECT throws_ok($$SELECT one_figure('churn')$$, 'YD003', NULL, 'a decline raises');
SET LOCAL dst.max_rows = 2;
SELECT throws_ok($$SELECT * FROM dst_rows('revenue by city', 'kiosk') AS a(city text, revenue numeric)$$,
                 'YD006', NULL, 'a cut-off result raises');

SELECT is(dst_create_view('by_city', 'revenue by city', max_rows => 10)::text, 'by_city', 'a view is made');
SELECT is(count(*), 5::bigint, 'with a row cap of its own') FROM by_city;
SET LOCAL dst.max_rows_limit = 3;
SELECT throws_ok('TABLE by_city', 'YD006', NULL, 'that stays under the superuser''s limit');
RESET dst.max_rows_limit;
RESET dst.max_rows;
SELECT columns_are('by_city', ARRAY['city', 'revenue'], 'it has real names');
SELECT col_type_is('by_city', 'revenue', 'numeric', 'and real types');
UPDATE sale SET amount = 1 WHERE id = 6;
SELECT is(revenue, 1.0, 'each read asks again') FROM by_city WHERE city = 'Cork';

CREATE SCHEMA "Odd schema";
SET LOCAL search_path = pg_catalog;
SET LOCAL standard_conforming_strings = off;
SELECT public.dst_create_view($$"Odd schema"."A; b"$$, $$what's the revenue by channel$$, 'kiosk') AS odd \gset
RESET search_path;
RESET standard_conforming_strings;
SELECT is(count(*), 2::bigint, 'names and questions stay text, under any settings') FROM :odd;
SELECT throws_ok($$SELECT dst_create_view('v AS SELECT 1; --', 'revenue')$$, '42602', NULL, 'a name is a name');
SELECT throws_ok($$SELECT dst_create_view('by_city', 'revenue')$$, '42P07', NULL, 'nothing is replaced');
SELECT throws_ok($$SELECT dst_create_view('v', 'volume', 'kiosk')$$, 'YD001', NULL, 'a non-answer makes no view');
SELECT throws_ok($$SELECT dst_create_view('v', 'revenue', max_rows => 0)$$, '22023', NULL, 'max_rows is positive');

CREATE ROLE rows_reader;
GRANT SELECT ON by_city TO rows_reader;
SET LOCAL ROLE rows_reader;
SELECT throws_ok('TABLE by_city', 'YD005', NULL, 'a view reads with the rights of its reader');
SELECT throws_ok($$SELECT dst_create_view('v', 'revenue', 'kiosk')$$, '42501', NULL, 'and is made with the maker''s');
RESET ROLE;

SELECT dst_create_view('buyers', 'how many buyers are there') AS routed \gset
GRANT SELECT ON buyers, buyer TO rows_reader;
SET LOCAL ROLE rows_reader;
SELECT results_eq('TABLE buyers', 'VALUES (5::bigint)', 'with no lens named, it is routed for its reader');
RESET ROLE;

CREATE FUNCTION redefine(old text, new text) RETURNS bigint RETURN (
  SELECT count(*) FROM dst_apply((
    SELECT jsonb_object_agg(key, replace(value, old, new)) FROM jsonb_each_text(dst_export('kiosk')))));
SELECT redefine('expr: sale.amount,', 'expr: sale.amount * 3,') AS changes \gset
SELECT is(revenue, 3.0, 'a changed definition applies') FROM by_city WHERE city = 'Cork';
SELECT redefine('default_time_field:', E'freshness: {column: sold_on}\ndefault_time_field:') AS changes \gset
SELECT throws_ok('TABLE by_city', 'YD004', NULL, 'stale data raises');

SELECT finish();
ROLLBACK;
