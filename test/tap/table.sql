-- A lens as a table: its columns, its guards and its life. test/scenario/table_shapes.sh has the shapes.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = error;
\ir ../fixtures/kiosk.sql
\ir support/tables.sql
SELECT no_plan();
INSERT INTO buyer VALUES (6, 'Faye', 'Cork', 'Cork');

SELECT is(dst_create_table('Till', 'kiosk')::text, 'till', 'a table is made');
SELECT columns_are('till', '{time, name, city, home, sold_on, channel, revenue, units}'::name[],
                   'with the dimensions, the dates and the selected metrics');
SELECT has_view('till', 'as a view, which any tool lists');
SELECT is(col_description('till'::regclass, 7), 'A metric: read it with sum(). What buyers paid', 'with descriptions');
SELECT throws_ok($$SELECT dst_create_table('till', 'kiosk')$$, '42P07', NULL, 'a name that is taken is an error');
SELECT throws_ok($$SELECT dst_create_table('other', 'nothing')$$, '42704', NULL, 'and so is an unknown lens');
SELECT is(dst_create_table('"a; ""b"', 'kiosk')::text, '"a; ""b"', 'a name is only a name');
SELECT ok(dst_draft('public')::text NOT LIKE '%public.till%', 'a draft leaves it out');

SELECT is(read(query), expected, name) FROM (VALUES
  ('a value is not repaired', $$SELECT sum(units) FROM till WHERE city = 'oulu'$$, ''),
  ('text stays text', $$SELECT name || '$1'' "$2', sum(units) FROM till WHERE name LIKE 'A%' GROUP BY 1$$, 'Aino$1'' $2,10'),
  ('a period outside the data is no figure', $$SELECT sum(units) FROM till WHERE time > '2030-01-01'$$, 'YD003'),
  ('an empty period inside it has no groups', $$SELECT city, sum(units) FROM till WHERE time::date = '2023-06-01' GROUP BY 1$$, ''),
  ('an endless limit is one too', $$SELECT sum(units) FROM till WHERE time BETWEEN '-infinity' AND 'infinity'$$, '18'),
  ('the values of a dimension are all that it has', 'SELECT DISTINCT home FROM till', '; Cork; Kobe; Lima; Oulu'),
  ('its own aggregates', 'SELECT min(city), count(DISTINCT channel), max(sold_on), sum(units) FROM till', 'Cork,2,2024-05-02,18'),
  ('but not one that counts rows', 'SELECT count(city) FROM till', '0A000'),
  ('nor a distinct sum', 'SELECT sum(DISTINCT units) FROM till', '0A000'),
  ('nor arithmetic on a row''s metric', 'SELECT sum(revenue / units) FROM till', '0A000'),
  ('nor a cast that rounds it', 'SELECT sum(revenue::int) FROM till', '0A000'),
  ('one that keeps it whole is looked through', 'SELECT sum(units::bigint), sum(revenue::decimal(38, 6)) FROM till', '18,3300.00'),
  ('a metric is no group', 'SELECT DISTINCT units FROM till', '0A000'),
  ('"has rows" is no way to count', 'SELECT sum(units) FROM till HAVING count(*) > 1', '0A000'),
  ('but has either order', 'SELECT sum(units) FROM till HAVING 0 < count(*)', '18'),
  ('a metric that is not read still chooses the groups', 'SELECT count(*) FROM (WITH w AS (TABLE till)
     SELECT name, city, sum(units) FROM w WHERE name <> ''Aino'' GROUP BY 1, 2 ORDER BY 2, 1) g', '4'),
  ('a sum over a recursive query is left alone', 'WITH RECURSIVE r (n, v) AS (SELECT 1, sum(units) FROM till
     UNION ALL SELECT n + 1, v FROM r WHERE n < 3) SELECT sum(v) FROM r', '54'),
  ('a joined table''s key settles its other columns',
   'SELECT b.id, b.home, sum(units) FROM till JOIN buyer b USING (name) WHERE id = 1 GROUP BY 1, 2', '1,Lima,10'),
  ('a joined calendar', $$SELECT extract(year FROM sold_on), sum(units) FROM till JOIN
     (SELECT date '2020-01-01' + n AS day, n / 1461 AS era FROM generate_series(0, 5000) n OFFSET 0) d ON day = sold_on
     GROUP BY era, extract(year FROM sold_on)$$, '2023,5; 2024,13'),
  ('measure() is for a lens', 'SELECT measure(amount) FROM sale', '0A000'),
  ('the foreign table is not read by itself', 'SELECT count(*) FROM dst.lens_table', '0A000'),
  ('a volatile condition', 'SELECT sum(units) FROM till WHERE random() < 2', '0A000'),
  ('a join with too many rows', 'SELECT sum(units) FROM till WHERE name IN (SELECT n::text FROM generate_series(1, 10001) n)', '0A000'),
  ('one with many', $$SELECT sum(units) FROM till WHERE name IN (SELECT 'Aino' UNION SELECT n::text FROM generate_series(1, 9999) n)$$, '10'),
  ('a joined table''s own column', 'SELECT max(id), sum(units) FROM till JOIN buyer USING (name)', '0A000'),
  ('a preview shows no figure', $$SELECT city, revenue FROM till WHERE name = 'Bruno' LIMIT 5 OFFSET 1$$, 'Lima,'),
  ('also inside another', 'SELECT * FROM (SELECT units FROM till LIMIT 2) p LIMIT 9', '; '),
  ('but it is not sorted', 'SELECT * FROM till ORDER BY time LIMIT 2', '0A000'),
  ('nor worked on', 'SELECT coalesce(revenue, 0) FROM till LIMIT 2', '0A000'),
  ('nor counted', 'WITH p AS MATERIALIZED (TABLE till LIMIT 9) SELECT * FROM (SELECT count(*) FROM p) n', '0A000'),
  ('nor without a limit', 'SELECT * FROM till LIMIT NULL', '0A000'),
  ('nor a source of values', 'SELECT 1 WHERE ''Aino'' IN (SELECT name FROM till LIMIT 1)', '0A000'),
  ('no rows need no read', 'SELECT * FROM (TABLE till LIMIT 0) a UNION ALL SELECT * FROM till WHERE 1 = 0', ''),
  ('a function outside the allow-list', $$SELECT sum(units) FROM till WHERE current_setting(city, true) IS NULL$$, 'YD002'),
  ('the caller''s own statement may call it', $$SELECT sum(units) FROM till WHERE city <> current_setting('timezone')$$, '17')
) AS t (name, query, expected);

CREATE FUNCTION shout(text) RETURNS text LANGUAGE plpgsql IMMUTABLE AS 'BEGIN RETURN upper($1); END';
SELECT is(read($$SELECT sum(units) FROM till WHERE shout(city) = 'OULU'$$), 'YD002', 'a user''s function is refused');
INSERT INTO dst.allowed_function VALUES ('shout(text)');
SELECT is(read($$SELECT sum(units) FROM till WHERE shout(city) = 'OULU'$$), '10', 'until it is allowed');

SELECT matches(read($$EXPLAIN SELECT city, sum(units) FROM till WHERE time >= '2024-01-01' GROUP BY 1$$),
               $$sale.sold_on >= DATE '2024-01-01'$$, 'EXPLAIN shows the query');
SELECT matches(read('EXPLAIN ANALYZE SELECT sum(units) FROM till JOIN buyer USING (name) WHERE id < 3'),
               $$buyer.name IN 'Aino', 'Bruno'$$, 'and with ANALYZE, the values of a join');

SET LOCAL plan_cache_mode = force_generic_plan;
PREPARE since(date, text) AS SELECT date_trunc($2, time)::date, sum(units) FROM till WHERE time >= $1 GROUP BY 1;
SELECT is(read($$EXECUTE since('2024-01-01', 'year')$$) || ' / ' || read($$EXECUTE since('2024-04-01', 'month')$$),
          '2024-01-01,13 / 2024-04-01,1; 2024-05-01,1', 'one plan serves each value of its parameters');

SET LOCAL dst.max_rows = 2;
SET LOCAL dst.max_rows_limit = 2;
CREATE TABLE kept AS SELECT sold_on, sum(units) FROM till GROUP BY 1;
SELECT is(count(*), 7::bigint, 'there is no row cap') FROM kept;
SELECT is((question LIKE 'units by % sold on%', source, row_count), (true, 'query'::text, 7), 'and a read is traced')
FROM dst.trace ORDER BY asked_at DESC LIMIT 1;
RESET dst.max_rows;
RESET dst.max_rows_limit;

DECLARE earlier CURSOR FOR SELECT sum(units) FROM till;
UPDATE sale SET quantity = quantity + 1;
SELECT results_eq('earlier'::refcursor, 'VALUES (18.0)', 'a read has its statement''s snapshot');
CLOSE earlier;
UPDATE sale SET quantity = quantity - 1;

-- Rights
CREATE ROLE table_reader;
SELECT FROM dst_create_table('books', 'books');
GRANT SELECT ON books, sale, buyer TO table_reader;
GRANT SELECT (city, units) ON till TO table_reader;
ALTER TABLE sale ENABLE ROW LEVEL SECURITY;
CREATE POLICY online ON sale USING (channel = 'web');
SET LOCAL ROLE table_reader;
SELECT is(read('SELECT sum(units) FROM till'), '7', 'a policy holds, whoever owns the view');
SELECT is(read('SELECT sum(revenue) FROM till'), '42501 with no hint', 'so does a column grant');
SELECT alike(read('SELECT sum(margin) FROM books'), '42501%', 'and the lens''s access');
SELECT alike(read('EXPLAIN SELECT sum(margin) FROM books'), '42501%', 'in EXPLAIN too');
SELECT throws_ok($$SELECT dst_create_table('pg_temp.mine', 'books')$$, '42501', NULL, 'and in making a table');
RESET ROLE;
REVOKE SELECT ON buyer FROM table_reader;
SET LOCAL ROLE table_reader;
SELECT is(read('SELECT city, sum(units) FROM till GROUP BY 1'), 'YD005', 'the reader needs the lens''s own tables');
RESET ROLE;

-- A changed lens
CALL edit('semantic/entities/sale.yaml', 'expr: sale.quantity}', 'expr: sale.quantity * 2}
  - {name: online, agg: sum, expr: sale.amount, filters: "sale.channel = ''web''"}
  - {name: price, type: ratio, numerator: revenue, denominator: units}');
SELECT is(read($$EXECUTE since('2024-01-01', 'year')$$), '2024-01-01,26', 'a kept plan follows a changed definition');
SELECT is(read(query), expected, name) FROM (VALUES
  ('an excluded metric is not rebuilt by a filter', $$SELECT sum(revenue) FROM till WHERE channel = 'web'$$, 'YD002'),
  ('nor by its opposite', $$SELECT sum(revenue) FROM till WHERE channel <> 'shop'$$, 'YD002'),
  ('nor by a pattern', $$SELECT sum(revenue) FILTER (WHERE upper(channel) LIKE 'W%') FROM till$$, 'YD002'),
  ('nor by a range', $$SELECT sum(revenue) FROM till WHERE channel BETWEEN 'v' AND 'x'$$, 'YD002'),
  ('nor beside values that no row holds', $$SELECT sum(revenue) FROM till WHERE channel IN ('web', 'x') OR city = 'x'$$, 'YD002'),
  ('nor by a join', $$SELECT sum(revenue) FROM till WHERE channel IN (SELECT channel::text FROM sale WHERE id = 2)$$, 'YD002'),
  ('nor by a division', 'SELECT round(sum(revenue) / nullif(sum(units), 0), 2) FROM till', 'YD002'),
  ('nor in HAVING', 'SELECT city FROM till GROUP BY 1 HAVING sum(revenue)::float8 / sum(units) > 50', 'YD002'),
  ('another pattern is served', $$SELECT sum(revenue) FROM till WHERE upper(channel) LIKE 'S%'$$, '2300.50'),
  ('and a breakdown', 'SELECT channel, sum(revenue) FROM till GROUP BY 1', 'shop,2300.50; web,999.50'),
  ('and other arithmetic', 'SELECT sum(revenue) - sum(units) FROM till', '3264.00')
) AS t (name, query, expected);

CALL edit('lenses/kiosk/lens.yaml', '[revenue, units]', '[revenue, units, price]');
SELECT is(read('SELECT round(sum(price), 2) FROM till'), '91.67', 'a new metric is a new column');
CALL edit('semantic/entities/sale.yaml', '[{name: channel}]', '[{name: channel}, {name: city, expr: "''Turku''"}]');
SELECT is(read('SELECT min(city), min(sale_city) FROM till'), 'Cork,Turku', 'a namesake leaves the old column its name');
SELECT FROM dst_create_table('fresh', 'kiosk');
SELECT has_column('fresh', 'buyer_city', 'which a new table would qualify');

CREATE VIEW takings AS SELECT sum(revenue) FROM fresh;
COMMENT ON COLUMN till.units IS 'Pieces';
ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO pg_monitor;
CALL edit('lenses/kiosk/lens.yaml', '[revenue, units, price]', '[units]');
SELECT hasnt_column('till', 'revenue', 'a metric that is left out loses its column');
SELECT is((has_column_privilege('table_reader', 'till', 'units', 'SELECT'), has_table_privilege('table_reader', 'till', 'SELECT'),
           has_table_privilege('pg_monitor', 'till', 'SELECT')), (true, false, false), 'and the grants stay as they were');
SELECT is(col_description('till'::regclass, attnum), 'Pieces', 'as does a comment of the user''s')
FROM pg_attribute WHERE (attrelid, attname) = ('till'::regclass, 'units');
SELECT is(read('TABLE takings'), 'YD002', 'where a view depends on the column, it stays and is refused');
CALL edit('semantic/entities/buyer.yaml', ', {name: home}]', ']');
SELECT is(read('SELECT DISTINCT home FROM fresh'), '42703', 'as is one that the lens no longer has');
SELECT is(read('SELECT sum(units) FROM fresh'), '36', 'while the others serve');

CALL edit('semantic/entities/sale.yaml', 'primary_key: id', 'primary_key: id
freshness: {column: sold_on, max_hours: 24}');
SELECT is(read('SELECT sum(units) FROM till') || read('TABLE till LIMIT 1'), 'YD004YD004', 'stale data is withheld');

SELECT * FROM finish();
ROLLBACK;
