-- dst_probe: what it saves, what it skips, and who may see the result.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();

CREATE TYPE size AS ENUM ('small', 'large', 'unused');
CREATE TABLE parcel (
  id integer PRIMARY KEY, depot_id integer, country char(3), size size, tracking text, note text,
  grade text, memo text, secret text, is_test boolean
);
INSERT INTO parcel
  SELECT n, 1 + n % 2, (ARRAY['FI', 'US', NULL])[1 + n % 3], (enum_range(NULL::size))[1 + n % 2],
         'T' || n, 'note ' || n % 26, 'grade ' || n % 25, 'memo', 'secret', false
  FROM generate_series(1, 5001) AS n;
INSERT INTO parcel (id, country, is_test) VALUES (0, 'AQ', true);
CREATE TABLE depot (id integer, name text);
INSERT INTO depot VALUES (1, 'North'), (2, 'South'), (9, 'Unused'), (9, 'Unused too');

CREATE FUNCTION pg_temp.apply(population text DEFAULT 'NOT parcel.is_test') RETURNS bigint
  LANGUAGE sql AS $f$
  SELECT count(*) FROM dst_apply(jsonb_build_object(
    'lenses/post/lens.yaml',
    '{name: post, select: {entities: ["*"]}, access: {allow: [{group: everyone}]}}',
    'semantic/entities/parcel.yaml', format($$
      name: parcel
      source: {table: parcel}
      fields: [{name: id}, {name: depot_id}, {name: note}, {name: grade}, {name: memo}]
      dimensions: [{name: country}, {name: size}, {name: tracking}]
      internal: [memo]
      hide: [secret]
      population_filter: %s$$, population),
    'semantic/entities/depot.yaml',
    '{name: depot, source: {table: depot}, primary_key: id, fields: [{name: id}, {name: name}]}',
    'semantic/relationships/parcel__depot.yaml',
    '{left: parcel, right: depot, on: parcel.depot_id = depot.id, relationship: many_to_one}'))
$f$;
SELECT pg_temp.apply() \gset

SELECT set_eq('SELECT * FROM dst_probe()', $$VALUES
  ('parcel', 'country', 2, true), ('parcel', 'size', 2, true), ('parcel', 'tracking', 5000, false),
  ('parcel', 'grade', 25, true), ('parcel', 'note', 0, false), ('depot', 'name', 4, true)$$,
  'dimensions hold 5,000 values, other fields 25, and hidden or internal columns none');
SELECT set_eq($$SELECT value FROM dst.value_dictionary WHERE column_name = 'country'$$,
  ARRAY['FI', 'US'], 'a dictionary has no padding, no NULL and nothing from outside the population');
SELECT throws_ok($$SELECT dst_probe('nope')$$, '42704', NULL, 'an unknown lens is an error');

-- Joins that no index proves
SELECT is(dst_ask('how many parcels by depot', 'post') ->> 'status', 'answered',
  'duplicates that no row meets do not block a join');
INSERT INTO depot VALUES (1, 'North again');
SET LOCAL client_min_messages = error;
SELECT count(*) FROM dst_probe() \gset
SELECT matches(dst_ask('how many parcels by depot', 'post') ->> 'answer', 'match several rows of depot',
  'real duplicates do');
DELETE FROM depot WHERE name = 'North again';
SELECT count(*) FROM dst_probe() \gset
SELECT is(dst_ask('how many parcels by depot', 'post') ->> 'status', 'answered',
  'and the next probe lifts the block');

-- Who sees a dictionary
CREATE ROLE probe_reader;
CREATE VIEW visible WITH (security_invoker) AS SELECT DISTINCT column_name FROM dst.value_dictionary;
GRANT SELECT ON visible TO probe_reader;
SET LOCAL ROLE probe_reader;
SELECT is_empty('TABLE visible', 'a role with no grant sees no value');
SELECT throws_ok('SELECT dst_probe()', '42501', NULL, 'probing is not public');
RESET ROLE;
GRANT SELECT (country) ON parcel TO probe_reader;
SET LOCAL ROLE probe_reader;
SELECT is_empty('TABLE visible', 'nor does one who may not read the population filter''s column');
RESET ROLE;
GRANT SELECT (is_test) ON parcel TO probe_reader;
SET LOCAL ROLE probe_reader;
SELECT set_eq('TABLE visible', ARRAY['country'], 'a column grant shows that column alone');
RESET ROLE;
ALTER TABLE parcel ENABLE ROW LEVEL SECURITY;
SET LOCAL ROLE probe_reader;
SELECT is_empty('TABLE visible', 'row-level security hides it again, with no new probe');
RESET ROLE;
ALTER TABLE parcel DISABLE ROW LEVEL SECURITY;

-- Applying again
SELECT pg_temp.apply() \gset
SELECT is(count(*), 5::bigint, 'an apply keeps the dictionaries of unchanged columns') FROM visible;
SELECT pg_temp.apply('parcel.country <> current_user') \gset
SELECT set_eq('TABLE visible', ARRAY['name'], 'and drops those whose population has changed');
SELECT count(*) FROM dst_probe() \gset
SET LOCAL ROLE probe_reader;
SELECT is_empty('TABLE visible', 'a population that depends on the user is never shown');
RESET ROLE;
SELECT dst_drop_lens('post') \gset
SELECT is_empty('TABLE dst.stored_value', 'dropping a lens drops its values');

-- Cost
CREATE TABLE event (kind text, place text, serial_no text);
INSERT INTO event SELECT 'k' || n % 3, 'p' || n % 7, 't' || n FROM generate_series(1, 120000) AS n;
ANALYZE event;
SELECT count(*) FROM dst_apply(jsonb_build_object(
  'lenses/one/lens.yaml', '{name: one, select: {entities: [event]}}',
  'lenses/two/lens.yaml', '{name: two, select: {entities: [event]}}',
  'semantic/entities/event.yaml',
  '{name: event, source: {table: event}, dimensions: [{name: kind}, {name: place}, {name: serial_no}]}')) \gset
SET LOCAL max_parallel_workers_per_gather = 0;
SELECT pg_stat_get_xact_numscans('event'::regclass) AS scans \gset
SELECT set_eq('SELECT column_name, n_values, complete FROM dst_probe()',
  $$VALUES ('kind', 3, true), ('place', 7, true), ('serial_no', 0, false)$$,
  'statistics rule out a column of unique values');
SELECT is(pg_stat_get_xact_numscans('event'::regclass) - :scans, 1::bigint,
  'one read serves all the columns of a table, in all lenses');

SELECT * FROM finish();
ROLLBACK;
