-- Dimensions from related rows, list columns, safe division and the clock of a lens's SQL.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = warning;
SELECT no_plan();

CREATE TABLE reader (id int PRIMARY KEY, name text);
CREATE TABLE library (id int PRIMARY KEY, is_closed bool);
CREATE TABLE book (id int PRIMARY KEY, library_id int, title text, pages int);
CREATE TABLE agent (id int PRIMARY KEY, desk text, has_left bool);
-- One row for each version of a tariff.
CREATE TABLE tariff (code text, is_current bool);
CREATE TABLE loan (
  id int PRIMARY KEY, reader_id int, book_id int, agent_id int, tariff_code text, lent_on date,
  fine money, is_void bool, is_flagged bool);
INSERT INTO reader VALUES (1, 'Aino'), (2, 'Bo'), (3, 'Cy');
INSERT INTO library VALUES (1, false), (2, true);
INSERT INTO book VALUES (1, 1, 'Alder', 100), (2, 1, 'Birch', 200), (3, 2, 'Cedar', 400), (4, NULL, 'Elm', 800);
INSERT INTO agent VALUES (1, 'front', false), (2, 'back', true);
INSERT INTO tariff VALUES ('a', true), ('a', false), ('b', false);
INSERT INTO loan VALUES
  (1, 1, 1, 1, 'a', '2024-01-10', 1, false, false),
  (2, 1, 2, 1, 'a', '2024-01-10', 2, false, true),
  (3, 1, 1, 2, NULL, '2024-03-01', 4, false, false),  -- Its agent is left out, but it stays.
  (4, 1, 4, 1, 'a', NULL, 8, false, false),           -- It has no time, and its book no library.
  (5, 1, 2, 1, 'a', '2023-01-01', 16, true, false),   -- Void.
  (6, 2, 3, 1, 'a', '2024-02-01', 32, false, true),   -- Of a closed library.
  (7, 2, 1, 1, 'b', '2024-02-01', 64, false, true),   -- Of a tariff with no current version.
  (8, 2, 2, 1, 'z', '2024-06-01', 0, false, false);

SELECT count(*) AS changes FROM dst_apply(jsonb_build_object(
  'semantic/entities/reader.yaml', $$
name: reader
source: {table: reader}
fields: [{name: id}]
dimensions:
  - {name: name}
  - {name: tally, from: loan, agg: count}
  - {name: variety, from: loan, agg: count_distinct, expr: loan.book_id}
  - {name: owed, from: loan, agg: sum, expr: loan.fine}
  - {name: appetite, from: book, agg: sum, expr: book.pages}
  - {name: typical, from: loan, agg: avg, expr: book.pages}
  - {name: debut, from: loan, agg: min, expr: loan.lent_on}
  - {name: peak, from: loan, agg: max, expr: book.popularity}
  - {name: opener, from: loan, agg: first, expr: book.title}
  - {name: closer, from: loan, agg: last, expr: book.title}
  - {name: counter, from: loan, agg: last, expr: agent.desk}
  - {name: watched, from: loan, agg: any, filters: loan.is_flagged}
  - {name: standing, expr: "CASE WHEN reader.watched THEN 'poor' ELSE 'good' END"}
  - {name: busy, from: loan, agg: any, filters: loan.lent_on > current_date - 30}
metrics:
  - {name: heads, agg: count}
  - {name: suspects, agg: count, filters: reader.watched}$$,
  'semantic/entities/loan.yaml', $$
name: loan
source: {table: loan}
default_time_field: lent_on
population_filter: NOT loan.is_void
hide: [is_flagged, is_void]
list: [lent_on, book.title]
fields: [{name: id}, {name: reader_id}, {name: book_id}, {name: agent_id}, {name: tariff_code}, {name: lent_on}, {name: fine}]
metrics:
  - {name: fines, agg: sum, expr: loan.fine}
  - {name: lendings, agg: count}
  - {name: spread, type: derived, expr: "{lendings} / {fines}"}
  - {name: cover, type: derived, expr: "10::money / coalesce({fines}, 0::money)"}
  - {name: pace, type: derived, expr: "{lendings} * extract(day FROM current_date)"}
  - {name: lateness, agg: max, expr: "extract(epoch FROM pg_catalog.now() - loan.lent_on::timestamptz) / 3600"}
  - {name: wall_clock, agg: max, expr: "extract(hour FROM localtimestamp) + 0 * loan.id"}
  - {name: stale, agg: count, filters: loan.lent_on < current_date - 100}
  - {name: p90_fine, agg: percentile, percentile: 0.9, expr: loan.book_id}
  - {name: reach, type: ratio, numerator: lendings, denominator: heads}
  - {name: running_fines, type: cumulative, of: fines, window: 7 days}
  - {name: fine_growth, type: derived, expr: "{fines} - {old_fines}"}
  - {name: old_fines, type: offset, of: fines, by: 1 month}$$,
  'semantic/entities/book.yaml', $$
name: book
source: {table: book}
fields: [{name: id}, {name: library_id}, {name: pages}]
dimensions: [{name: title}, {name: popularity, from: loan, agg: count}]$$,
  'semantic/entities/library.yaml',
  '{name: library, source: {table: library}, fields: [{name: id}], population_filter: NOT is_closed}',
  'semantic/entities/agent.yaml',
  '{name: agent, source: {table: agent}, fields: [{name: id}, {name: desk}], population_filter: NOT has_left}',
  'semantic/entities/tariff.yaml',
  '{name: tariff, source: {table: tariff}, fields: [{name: code}], population_filter: is_current}',
  'semantic/relationships/a.yaml', '{left: loan, right: reader, on: loan.reader_id = reader.id}',
  'semantic/relationships/b.yaml', '{left: loan, right: book, on: loan.book_id = book.id}',
  'semantic/relationships/c.yaml', '{left: book, right: library, on: book.library_id = library.id}',
  'semantic/relationships/d.yaml',
  '{left: loan, right: agent, on: loan.agent_id = agent.id, population_cascades: false}',
  'semantic/relationships/e.yaml',
  '{left: loan, right: tariff, on: loan.tariff_code = tariff.code, relationship: many_to_one}',
  'lenses/books/lens.yaml', $$
name: books
timezone: Asia/Tokyo
select:
  entities: ["*", {name: loan, metrics: [fines, lendings, spread, cover, pace, lateness, wall_clock]}]$$,
  'lenses/all/lens.yaml', '{name: all, select: {entities: ["*"]}}')) \gset
SELECT count(*) AS probed FROM dst_probe() \gset

CREATE FUNCTION ask(question text, as_of timestamptz = '2024-06-18 22:00+00', lens text = 'books')
RETURNS jsonb LANGUAGE sql RETURN dst_ask(question, lens, as_of)::jsonb;

CREATE FUNCTION rows_of(question text, as_of timestamptz = '2024-06-18 22:00+00') RETURNS jsonb
LANGUAGE sql RETURN (SELECT coalesce(r -> 'rows', r -> 'answer') FROM ask(question, as_of) AS r);

-- The member's value for each reader, in the order of their names.
CREATE FUNCTION of_readers(member text) RETURNS jsonb LANGUAGE sql RETURN (
  SELECT CASE jsonb_typeof(found) WHEN 'array'
    THEN (SELECT jsonb_agg(one -> 1 ORDER BY one ->> 0) FROM jsonb_array_elements(found) AS one) ELSE found END
  FROM rows_of('heads by name and ' || member) AS found);

SELECT is(of_readers(member), expected::jsonb, what) FROM (VALUES
  ('tally', '[4, 1, 0]', 'a count keeps to the population, and to those of parents'),
  ('variety', '[3, 1, 0]', 'count_distinct'),
  ('owed', '[15, 0, null]', 'a sum of no rows is NULL'),
  ('appetite', '[1100, 200, null]', 'a row that is reached in two ways counts once'),
  ('typical', '[300, 200, null]', 'the value may be a parent''s'),
  ('debut', '["2024-01-10", "2024-06-01", null]', 'min'),
  ('peak', '[2, 2, null]', 'the value may itself be from related rows'),
  ('opener', '["Alder", "Birch", null]', 'the key settles a tie for first'),
  ('closer', '["Alder", "Birch", null]', 'a row with no time is not the last'),
  ('counter', '[null, "front", null]', 'a parent that is left out counts as none'),
  ('watched', '[true, false, false]', 'a filter may read a hidden column'),
  ('standing', '["poor", "good", "good"]', 'and another dimension may read the result'),
  ('busy', '[false, true, false]', 'its filter follows as_of')
) AS expectation (member, expected, what);
SELECT is(rows_of('suspects'), '[[1]]', 'a metric may read it');
SELECT is(rows_of('fines by standing'), '[["poor", 15], ["good", 0]]', 'it breaks down another entity');
SELECT unalike(ask('define tally')::text, '%is_void%', 'its description shows no population filter');
SELECT alike(ask('define tally') ->> 'answer', '%count of its rows in loan%', 'but says what it is');

SELECT is(ask('list loans') -> 'columns', '["id", "lent_on", "title"]', 'a list shows what its entity says');

SELECT ok(rows_of('spread by reader') @> '[["Bo", null]]', 'a zero divisor gives NULL');
SELECT ok(rows_of('cover by reader') @> '[["Bo", null]]', 'also where it is money');

SELECT is(rows_of('pace'), '[[95]]', 'current_date is the day of as_of in the lens''s zone');
SELECT is(rows_of('pace', '2024-06-02 00:00+00'), '[[10]]', 'and moves with the next ask');
SELECT is(rows_of('pace', NULL), jsonb_build_array(jsonb_build_array(5 * extract(day FROM now() AT TIME ZONE 'Asia/Tokyo'))),
  'with no as_of it is today');
SELECT is(rows_of('lateness', '2024-01-10 00:00+00'), '[[9]]', 'now() is as_of');
SELECT is(rows_of('wall clock'), '[[7]]', 'localtimestamp is on the lens''s clock');

SELECT alike(ask('define ' || name, lens => 'all') ->> 'answer', '%Formula: ' || formula || '%', 'the formula of ' || name)
FROM (VALUES ('p90 fine', 'percentile_cont(0.9)'), ('reach', 'lendings / heads'),
  ('running fines', 'fines over the last 7 days'), ('old fines', 'fines 1 month earlier')) AS metric (name, formula);
SELECT results_eq($$SELECT kind FROM dst.metric WHERE name IN ('old_fines', 'running_fines') ORDER BY name$$,
  ARRAY['offset', 'cumulative'], 'the view names the kinds');

CREATE FUNCTION rebuilds(sql text) RETURNS text LANGUAGE sql
RETURN (SELECT CASE verdict WHEN 'excluded_shape' THEN term ELSE verdict END FROM dst.check_sql('books', sql, 'code'));
SELECT is(rebuilds(sql), verdict, verdict || ': ' || sql) FROM (VALUES
  ('SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY book_id) FROM loan', 'p90_fine'),
  ('SELECT percentile_cont(0.5) WITHIN GROUP (ORDER BY book_id) FROM loan', 'passed'),
  ('SELECT 1.0 * (SELECT count(*) FROM loan) / (SELECT count(*) FROM reader)', 'reach'),
  ('SELECT count(*) FROM loan WHERE lent_on < current_date - 100', 'stale'),
  ('SELECT sum(fine) FROM loan', 'passed')) AS query (sql, verdict);

SELECT finish();
ROLLBACK;
