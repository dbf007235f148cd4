-- A database that uses all that dst can store. `make freeze` dumps it as a release wrote it, with
-- the table `recorded`: statements, and what that release gave for them. Every later version must
-- give the same. So record figures and outcomes, never wording, and nothing that the clock changes.

CREATE EXTENSION dst;
\ir ../fixtures/market_in_use.sql
SELECT dst_apply(replace(project()::text, '{feed: till}', '{feed: till, max_hours: 1000000}')::jsonb);

-- The example project, for its many keys. Its rows would only make the dump large.
\ir ../../demo/setup.sql
DELETE FROM dst.stored_dictionary WHERE lens <> 'market';
DO $$ BEGIN
  EXECUTE (SELECT 'TRUNCATE ' || string_agg('shop.' || tablename, ', ') FROM pg_tables WHERE schemaname = 'shop');
END $$;

CREATE ROLE author;
CREATE ROLE pilot;
CREATE ROLE reviewer IN ROLE pilot;
CREATE ROLE stranger;

-- This lens finds its tables and its function on the applier's search path. The probe blocks one
-- of its joins, and saves the other names of its countries.
CREATE SCHEMA "Old Port";
SET search_path = "Old Port", public;
CREATE TABLE ship (id integer PRIMARY KEY, country text, berth text, tons integer, docked_on date);
CREATE TABLE berth (code text, quay text);
INSERT INTO ship VALUES (1, 'Germany', 'A', 10, '2024-02-10'), (2, 'Norway', 'A', 200, '2024-02-20'),
  (3, 'Côte d''Ivoire', 'B', 3000, '2024-03-05');
INSERT INTO berth VALUES ('A', 'North'), ('A', 'South'), ('B', 'North');
CREATE FUNCTION levy(integer) RETURNS integer LANGUAGE sql IMMUTABLE RETURN $1 * 3;
INSERT INTO dst.allowed_function VALUES ('levy(integer)');
GRANT USAGE ON SCHEMA "Old Port" TO author, pilot;
GRANT SELECT ON ship, berth TO author, pilot;

GRANT EXECUTE ON FUNCTION dst_apply, dst_export, dst_probe, dst_test TO author;
GRANT SELECT, INSERT, UPDATE ON dst.certified_answer TO reviewer;
GRANT EXECUTE ON FUNCTION dst_certify, dst_purge TO reviewer;
GRANT SELECT, UPDATE ON dst.review_queue TO reviewer;
GRANT INSERT, UPDATE, DELETE ON dst.briefing TO reviewer;

SET ROLE author;
SELECT dst_apply(jsonb_build_object(
  'semantic/entities/ship.yaml', '
    {name: ship, aliases: [vessel], source: {table: ship}, default_time_field: docked_on,
     fields: [{name: id}, {name: berth}, {name: tons}, {name: docked_on}], dimensions: [{name: country}],
     metrics: [{name: tonnage, agg: sum, expr: ship.tons}, {name: dues, agg: sum, expr: levy(ship.tons)}]}',
  'semantic/entities/berth.yaml', '
    {name: berth, source: {table: berth}, fields: [{name: code}], dimensions: [{name: quay}]}',
  'semantic/relationships/ship__berth.yaml', '
    {left: ship, right: berth, "on": ship.berth = berth.code, relationship: many_to_one}',
  'lenses/port/lens.yaml', '
    {name: port, access: {allow: [{group: pilot}, {group: author}]}, select: {entities: [ship, berth]}}',
  'lenses/port/certified_answers.yaml', '
    [{question: "the heaviest arrival in {span}", slots: {span: {type: date_range}},
      sample_bindings: [{span: "2024"}],
      sql: "SELECT max(tons) FROM ship WHERE docked_on >= {span.start} AND docked_on < {span.end}"}]'));
SELECT dst_probe('port');

-- A ruling that outlives its trace, and an answer certified for other words than its own.
SET ROLE reviewer;
SELECT dst_flag((dst_ask('dues in Norway') ->> 'trace_id')::uuid, 'Too high.');
UPDATE dst.review_queue SET state = 'rejected' WHERE question = 'dues in Norway';
SELECT dst_certify((dst_ask('dues last month', as_of => '2024-03-15') ->> 'trace_id')::uuid);
SELECT dst_flag((dst_ask('tonnage by country') ->> 'trace_id')::uuid, 'Where is Peru?');
INSERT INTO dst.briefing VALUES ('harbour', 'Harbour', 'port', '{tonnage}');
SELECT dst_briefing('harbour');
RESET ROLE;
RESET search_path;
DELETE FROM dst.stored_trace WHERE question = 'dues in Norway';

-- What a statement gives to a role, or its SQLSTATE. All that it does is undone.
CREATE FUNCTION replay(role text, statement text, OUT result text) LANGUAGE plpgsql AS $$
BEGIN
  PERFORM set_config('role', role, true), set_config('timezone', 'UTC', true);
  EXECUTE format('SELECT string_agg(line::text, '' '' ORDER BY line::text COLLATE "C") FROM (%s) line', statement)
    INTO result;
  RAISE SQLSTATE 'UNDO0';
EXCEPTION
  WHEN SQLSTATE 'UNDO0' THEN NULL;
  WHEN OTHERS THEN result = SQLSTATE;
END
$$;

CREATE FUNCTION served(question text, as_of timestamptz = NULL) RETURNS text LANGUAGE sql AS $$
  SELECT concat_ws(' ', r ->> 'status', r ->> 'lens', r ->> 'source', r ->> 'confidence', r ->> 'rows')
  FROM CAST(dst_ask(question, as_of => as_of) AS jsonb) AS r
$$;

CREATE TABLE recorded AS SELECT role, statement, replay(role, statement) AS result FROM (VALUES
  ('none', $$SELECT name, version, applied_at, applied_by FROM dst.lens$$),
  ('none', $$SELECT md5(dst_export()::text)$$),
  ('none', $$SELECT lens, name FROM dst.metric$$),
  ('none', $$SELECT lens, count(*) FROM dst.dimension GROUP BY 1$$),
  ('none', $$SELECT lens, name FROM dst.term$$),
  ('none', $$SELECT dst_route('profit by category') ->> 'lens'$$),
  ('none', $$SELECT dst_ask('return rate', 'sales') ->> 'status'$$),
  ('none', $$SELECT dst_ask('sales in 2024', 'sales') ->> 'status'$$),
  ('none', $$SELECT served('takings in malmo')$$),
  ('none', $$SELECT served('The first market day?')$$),
  ('none', $$SELECT served('twice the top stall number')$$),
  ('none', $$SELECT question, verdict FROM dst_test('market')$$),
  ('none', $$SELECT * FROM town_takings$$),
  ('none', $$SELECT lens, entity, column_name, value, complete FROM dst.value_dictionary$$),
  ('none', $$SELECT id, lens, question, status, origin, verified_by, verified_at FROM dst.certified_answer$$),
  ('none', $$SELECT id, caller, question, status FROM dst.trace$$),
  ('none', $$SELECT lens, question, state, note, ruled_by FROM dst.review_queue$$),
  ('none', $$SELECT name, state FROM dst.feed$$),
  ('none', $$SELECT DISTINCT change FROM dst_apply(dst_export('finance')) WHERE kind = 'lens'$$),
  ('pg_monitor', $$SELECT dst_feed_run('till', '', 'opening day')$$),
  ('pg_monitor', $$SELECT dst_feed_run('price_scan', '')$$),
  ('pilot', $$SELECT served('how many vessels')$$),
  ('pilot', $$SELECT served('dues')$$),
  ('pilot', $$SELECT served('German tonnage')$$),
  ('pilot', $$SELECT served('tonnage in cote d''ivoire')$$),
  ('pilot', $$SELECT dst_ask('tonnage by quay', 'port') ->> 'status'$$),
  ('pilot', $$SELECT served('the heaviest arrival in February 2024')$$),
  ('pilot', $$SELECT served('dues last month', '2024-03-20')$$),
  ('pilot', $$SELECT served('Dues in Norway?')$$),
  ('pilot', $$SELECT count(*) FROM dst.trace$$),
  ('pilot', $$SELECT count(*) FROM dst.review_queue$$),
  ('pilot', $$SELECT dst_briefing('harbour') LIKE '%3,210%'$$),
  ('reviewer', $$SELECT name, made_at, md5(body) FROM dst.briefing_snapshot$$),
  ('reviewer', $$SELECT question, state FROM dst.review_queue$$),
  ('reviewer', $$SELECT dst_certify(trace_id) > 0 FROM dst.review_queue WHERE state = 'open'$$),
  ('author', $$SELECT entity, column_name, n_values FROM dst_probe('port')$$),
  ('stranger', $$SELECT dst_ask('tonnage', 'port')$$),
  ('stranger', $$SELECT dst_export()$$)
) AS checks (role, statement);
