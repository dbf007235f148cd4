-- How SQL is run: read-only, rolled back, as the caller, within limits, whatever the session's
-- settings. Certified answers that call allowed functions stand in for SQL that misbehaves.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = warning;

CREATE TYPE sky AS ENUM ('clear', 'cloudy');
CREATE TABLE reading (id int PRIMARY KEY, taken timestamptz, depth float8, note text, sky sky);
INSERT INTO reading SELECT n, timestamptz '2024-03-31 22:30Z' + n * interval '1 day', n / 3.0::float8,
                           'a\b', 'clear' FROM generate_series(0, 9) AS n;
CREATE SEQUENCE ticket;
CREATE TABLE secret AS SELECT 42 AS answer;
CREATE ROLE guarded_asker;
GRANT SELECT ON reading TO guarded_asker;

CREATE FUNCTION act(command text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE result text;
BEGIN EXECUTE command INTO result; RETURN result; END $$;
INSERT INTO dst.allowed_function VALUES ('act(text)'), ('pg_sleep'), ('repeat');

DO $do$ BEGIN PERFORM dst_apply(jsonb_build_object(
  'semantic/entities/reading.yaml', $$
name: reading
source: {table: public.reading}
default_time_field: taken
fields: [{name: id}, {name: taken}, {name: depth}, {name: note}, {name: sky}]
metrics: [{name: rainfall, agg: sum, expr: reading.depth}]
$$,
  'lenses/rain/lens.yaml', $$
name: rain
timezone: Asia/Tokyo
select: {entities: [reading]}
access: {allow: [{group: everyone}]}
$$)); END $do$;

INSERT INTO dst.certified_answer (lens, question, sql) SELECT 'rain', * FROM (VALUES
  ('write', $$SELECT act('DELETE FROM reading RETURNING id')$$),
  ('advance', $$SELECT act('SELECT nextval(''ticket'')')$$),
  ('configure', $$SELECT act('SELECT set_config(''work_mem'', ''77MB'', false)')$$),
  ('escape', $$SELECT act('SELECT set_config(''role'', ''none'', true)'), act('TABLE secret')$$),
  ('peek', $$SELECT act('TABLE secret')$$),
  ('sleep', $$SELECT pg_sleep(60)::text$$),
  ('nest', $$SELECT act('SELECT dst_ask(''sleep'', ''rain'')')$$),
  ('divide', $$SELECT 1 / id FROM reading$$),
  ('flood', $$SELECT repeat('x', 1000000) FROM generate_series(1, 100)$$),
  ('endless', $$SELECT generate_series(1, 1000000000000)$$),
  ('descending', $$SELECT id FROM reading ORDER BY id DESC; -- a closing comment$$),
  ('forms', $$SELECT taken, taken::date, depth, note = 'a\b', taken::text, interval '36 hours',
                     date '01/02/2024' FROM reading WHERE id = 1$$),
  ('clear', $$SELECT count(*) FROM reading WHERE sky = 'clear'$$)
) AS answer(question, sql);

CREATE FUNCTION ask(question text) RETURNS jsonb RETURN dst_ask(question, 'rain')::jsonb;

SELECT no_plan();

SELECT matches(ask('write') ->> 'answer', 'read-only', 'a query cannot write');
SELECT matches(ask('advance') ->> 'answer', 'read-only', 'nor advance a sequence');
SELECT is(ask('configure') #>> '{rows,0,0}', '77MB', 'it may change a setting');
SELECT isnt(current_setting('work_mem'), '77MB', 'but that is undone');
SELECT lives_ok('UPDATE reading SET note = note', 'the caller can still write afterwards');

SET LOCAL ROLE guarded_asker;
SELECT matches(ask('peek') ->> 'answer', 'permission denied', 'it runs with the caller''s rights');
SELECT matches(ask('escape') ->> 'answer', 'security-restricted', 'and cannot go back to the login role');
SELECT is(current_user, 'guarded_asker', 'the caller is who they were');
SELECT throws_ok('SET dst.max_rows_limit = 5000000', '42501', NULL, 'only a superuser sets a limit');
SELECT throws_ok($$SET dst.model_url = 'x'$$, '42501', NULL, 'or where requests go');
SELECT throws_ok('SHOW dst.model_url', '42501', NULL, 'which may hold a secret');
RESET ROLE;
SELECT throws_ok('SET dst.max_row = 5', '42602', NULL, 'a misspelt setting is an error');

SELECT is(ask('divide') ->> 'reason', 'query_failed', 'a failing query is a response');

SET LOCAL dst.timeout = '200ms';
SELECT is(ask('sleep') ->> 'reason', 'timeout', 'dst.timeout ends a query');
SELECT is(ask('nest') ->> 'reason', 'timeout', 'also one that asks again from inside');
SET LOCAL dst.timeout = 0;
SET LOCAL dst.timeout_limit = '200ms';
SELECT is(ask('sleep') ->> 'reason', 'timeout', 'dst.timeout_limit binds a caller who sets none');
SELECT lives_ok('SELECT pg_sleep(0.3)', 'no timer outlives its query');
RESET dst.timeout_limit;
RESET dst.timeout;

SET LOCAL dst.max_rows = 3;
SELECT is(ask('descending') -> 'rows', '[[9], [8], [7]]', 'the row cap keeps the first rows');
SELECT is(ask('endless') -> 'truncated', 'true', 'and stops a query that would never end');
SET LOCAL dst.max_rows = 10;
SELECT is(ask('descending') -> 'truncated', 'false', 'a result that just fits is whole');
SET LOCAL dst.max_rows_limit = 2;
SELECT is(ask('descending') -> 'rows', '[[9], [8]]', 'the lower cap wins');
RESET dst.max_rows_limit;
RESET dst.max_rows;
SELECT matches(ask('flood') ->> 'answer', 'larger than 64 MB', 'a result is capped in bytes too');

SET LOCAL DateStyle = 'German, DMY';
SET LOCAL IntervalStyle = 'sql_standard';
SET LOCAL TimeZone = 'America/Lima';
SET LOCAL extra_float_digits = -10;
SET LOCAL standard_conforming_strings = off;
SET LOCAL search_path = pg_catalog;
CREATE TEMP TABLE odd_session AS
  SELECT public.ask('forms') AS forms, public.ask('rainfall in April 2024') AS april,
         current_setting('DateStyle') || current_setting('TimeZone') AS settings;
RESET ALL;
SELECT is(forms -> 'rows',
          $$[["2024-04-02T07:30:00+09:00", "2024-04-02", 0.3333333333333333, true,
              "2024-04-02 07:30:00+09", "36:00:00", "2024-01-02"]]$$,
          'values have one form, in the lens''s time zone') FROM odd_session;
SELECT is(april -> 'rows', ask('rainfall') -> 'rows', 'and so do periods') FROM odd_session;
SELECT is(settings, 'German, DMYAmerica/Lima', 'the session keeps its settings') FROM odd_session;

-- A saved plan must never outlive what it was made from.
SELECT is(ask('clear') #>> '{rows,0,0}', '10', 'an answer');
DELETE FROM reading WHERE id = 9;
SELECT is(ask('clear') #>> '{rows,0,0}', '9', 'is a live read each time');
ANALYZE reading;
SELECT is(ask('clear') #>> '{rows,0,0}', '9', 'that survives ANALYZE');
ALTER TYPE sky RENAME VALUE 'clear' TO 'sunny';
SELECT is(ask('clear') ->> 'status', 'error', 'and notices a renamed label');

ALTER TABLE reading RENAME depth TO millimetres;
SELECT matches(ask('rainfall') ->> 'answer', '"depth".*semantic/entities/reading\.yaml',
               'a renamed column names the file to fix');
SELECT is(ask('how many readings') #>> '{rows,0,0}', '9', 'other questions go on working');
ALTER TABLE reading RENAME TO gauge;
SELECT matches(ask('how many readings') ->> 'answer', '"public.reading".*semantic/entities/reading\.yaml',
               'so does a renamed table');

SELECT * FROM finish();
ROLLBACK;
