-- Who may do and see what, tried as ordinary roles.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION citext;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = warning;

CREATE ROLE sec_staff;
CREATE ROLE sec_north IN ROLE sec_staff;
CREATE ROLE sec_south IN ROLE sec_staff;
CREATE ROLE sec_clerk IN ROLE sec_staff;      -- May not read patient.condition.
CREATE ROLE sec_ungranted IN ROLE sec_staff;  -- May use the lens, but read no table.
CREATE ROLE sec_certifier IN ROLE sec_staff;
CREATE ROLE sec_outsider;

CREATE TABLE ward_access (reader name, ward text);
CREATE FUNCTION my_wards() RETURNS SETOF text LANGUAGE sql STABLE
  AS 'SELECT ward FROM ward_access WHERE reader = current_user';
CREATE TABLE patient (id int PRIMARY KEY, ward text, town citext, condition text, bill numeric);
INSERT INTO ward_access VALUES ('sec_north', 'north'), ('sec_south', 'south'), ('sec_clerk', 'north'),
                               ('sec_clerk', 'south');
INSERT INTO patient VALUES (1, 'north', 'Oulu', 'Asthma', 100), (2, 'north', 'OULU', 'Gout', 20),
                           (3, 'south', 'Zanzibar', 'Malaria', 7777);
ALTER TABLE patient ENABLE ROW LEVEL SECURITY;
CREATE POLICY own_wards ON patient USING (ward IN (SELECT my_wards()));
GRANT SELECT ON ward_access TO PUBLIC;
GRANT SELECT ON patient TO sec_north, sec_south, sec_certifier;
GRANT SELECT (id, ward, town, bill) ON patient TO sec_clerk;
GRANT SELECT, INSERT, UPDATE ON dst.certified_answer TO sec_certifier;
CREATE SCHEMA playground;
GRANT ALL ON SCHEMA playground TO PUBLIC;

DO $do$ BEGIN PERFORM dst_apply(jsonb_build_object(
  'semantic/entities/patient.yaml', $$
name: patient
source: {table: public.patient}
fields: [{name: id}, {name: ward}, {name: town}, {name: condition}, {name: bill}]
dimensions: [{name: ward}, {name: town}, {name: condition}]
metrics:
  - {name: billings, agg: sum, expr: patient.bill}
  - {name: top_bill, agg: max, expr: patient.bill}
$$,
  'lenses/clinic/lens.yaml', $$
name: clinic
select: {entities: [{name: patient, metrics: [billings]}]}
access: {allow: [{group: sec_staff}]}
$$,
  'lenses/clinic/certified_answers.yaml', $$
- question: what is owed
  sql: SELECT sum(bill) FROM patient WHERE bill > 0
  verified_value: {value: 7897}
- question: large bills
  sql: SELECT count(*) FROM patient WHERE bill > 1000
$$,
  'lenses/boardroom/lens.yaml', '{name: boardroom, select: {entities: [patient]}}'));
  PERFORM dst_probe();
END $do$;

CREATE FUNCTION ask(question text, follows text = NULL) RETURNS jsonb
  RETURN dst_ask(question, 'clinic', follows => follows)::jsonb - 'trace_id';

SELECT no_plan();

-- The catalog

CREATE TEMP VIEW extension_object AS
  SELECT classid, objid FROM pg_depend
  WHERE deptype = 'e' AND refobjid = (SELECT oid FROM pg_extension WHERE extname = 'dst');
CREATE TEMP VIEW dst_function AS
  SELECT pg_proc.* FROM pg_proc JOIN extension_object ON (classid, objid) = ('pg_proc'::regclass, oid);
CREATE TEMP VIEW dst_relation AS SELECT * FROM pg_class WHERE relnamespace = 'dst'::regnamespace;

SELECT set_eq($$SELECT proname FROM dst_function WHERE proname LIKE 'dst\_%'
                AND has_function_privilege('sec_outsider', oid, 'EXECUTE')$$,
              '{dst_ask, dst_query, dst_explain, dst_show, dst_then, dst_rows, dst_create_view, dst_route,
                dst_flag, dst_briefing, dst_can_inform, dst_line_visible, dst_accept,
                dst_describe, dst_values, dst_create_table}'::name[],
              'only asking is public, and dst_accept, which goes by the grant on dst_apply');
SELECT is_empty($$SELECT proname FROM dst_function WHERE prosecdef
                  AND (has_function_privilege('sec_outsider', oid, 'EXECUTE') OR proconfig IS NULL)$$,
                'no SECURITY DEFINER function is public or follows the caller''s search_path');
SELECT is_empty($$SELECT relname FROM dst_relation WHERE relkind IN ('r', 'v')
                  AND has_table_privilege('sec_outsider', oid, 'INSERT, UPDATE, DELETE, TRUNCATE, TRIGGER')$$,
                'nothing is writable by everyone');
SELECT is_empty($$SELECT relname FROM dst_relation WHERE relkind IN ('r', 'v', 'S')
                  AND has_table_privilege('sec_outsider', oid, 'SELECT')
                  AND NOT coalesce('security_barrier=true' = ANY (reloptions), false)$$,
                'all that everyone can read is a security barrier view');
SELECT is_empty($$SELECT proname FROM dst_function WHERE obj_description(oid, 'pg_proc') IS NULL
                  UNION ALL
                  SELECT relname FROM dst_relation
                  WHERE relkind IN ('r', 'v') AND obj_description(oid, 'pg_class') IS NULL$$,
                'every function, table and view has a comment');
SELECT is_empty($$SELECT relname, attname FROM dst_relation JOIN pg_attribute ON attrelid = dst_relation.oid
                  WHERE 'security_barrier=true' = ANY (reloptions) AND col_description(oid, attnum) IS NULL$$,
                'so has every column of a public view');

-- Lens access

SET LOCAL ROLE sec_outsider;
SELECT throws_ok($$SELECT ask('billings')$$, '42501', NULL, 'a lens is closed to those it does not name');
SELECT doesnt_match(dst_ask('billings')::text || dst_ask('what is owed') || dst_route('billings by ward'),
                    'clinic|boardroom|7897', 'and the router does not mention it');
SELECT is_empty('SELECT name FROM dst.lens UNION ALL SELECT name FROM dst.metric
                 UNION ALL SELECT name FROM dst.dimension UNION ALL SELECT value FROM dst.value_dictionary',
                'nor does any view');
SELECT throws_ok($$SELECT dst.list_metrics('clinic')$$, '42501', NULL, 'nor a function behind one');
SELECT is_empty($$SELECT FROM dst.gap_words('billings by planet', 'clinic', NULL)
                  WHERE nearest_lens IS NOT NULL$$, 'nor the function behind dst.surface');

SET LOCAL ROLE sec_north;
SELECT is(ask('top bill') ->> 'reason', 'excluded_metric', 'an excluded metric is refused');
SELECT doesnt_match(ask('top bill')::text, 'boardroom', 'without naming a lens that the caller cannot use');

-- Row-level security, through a helper function that relies on search_path

SELECT is(ask('billings') -> 'rows', '[[120]]', 'a policy holds');
SELECT is(ask('what is owed') -> 'rows', '[[120]]', 'for certified SQL too');
SELECT is(ask('billings in oulu') -> 'rows', '[[120]]', 'citext compares as in the user''s own SQL');
SELECT is(jsonb_array_length(ask('billings by town') -> 'rows'), 1, 'and groups so');
SELECT doesnt_match(ask(question)::text || dst_explain(question, 'clinic') || dst_ask(question),
                    'Zanzibar|Malaria|7777|7897', 'nothing of other rows shows in: ' || question)
FROM unnest(ARRAY['what is owed', 'billings in zanzibar', 'billings in zanzibr', 'billings for malria',
                  'billings where town is "zanzibar"', 'billings where condition is "flu"',
                  'billings not in zanzibar', 'list conditions', 'what is condition',
                  'what can I ask']) AS question;
SELECT is(replace(ask('billings in zanzibar')::text, 'zanzibar', 'qqqqqqqq'), ask('billings in qqqqqqqq')::text,
          'a value in other rows is treated like one that does not exist');
SELECT doesnt_match(ask('and by condition', 'billings where town is "zanzibar"')::text, 'Zanzibar|Malaria',
                    'a follow-up shows no more');
SELECT is_empty('TABLE dst.value_dictionary', 'the dictionary is closed where a policy applies');
SET LOCAL ROLE sec_south;
SELECT is(ask('billings') -> 'rows', '[[7777]]', 'the next role in the same backend gets its own rows');

RESET ROLE;
INSERT INTO dst.briefing (name, lens, questions) VALUES ('rounds', 'clinic', '{billings by town}');
SET LOCAL ROLE sec_south;
SELECT matches(dst_briefing('rounds'), 'Zanzibar', 'a briefing is read as its caller');
SET LOCAL ROLE sec_north;
SELECT is_empty('TABLE dst.briefing_snapshot', 'its snapshot is theirs alone');
SELECT doesnt_match(dst_briefing('rounds'), 'Zanzibar', 'and the next caller gets their own rows');

-- Table and column grants

SET LOCAL ROLE sec_clerk;
SELECT is(ask('billings') -> 'rows', '[[7897]]', 'a column grant is enough for a question within it');
SELECT matches(ask('billings by condition') ->> 'answer', 'permission denied', 'but no more');
SELECT doesnt_match(ask('billings for malaria')::text || ask('billings for malria')
                    || ask('billings where condition is "flu"'), 'Malaria|Gout|7777',
                    'and its values are not recognised, suggested or offered');
SET LOCAL ROLE sec_ungranted;
SELECT is(ask('billings') ->> 'status', 'error', 'lens access gives no right to a table');
SELECT doesnt_match(ask('what is owed')::text, '7897', 'nor to a certified value');
RESET ROLE;
REVOKE SELECT ON patient FROM sec_south;
SET LOCAL ROLE sec_south;
SELECT is(ask('billings') ->> 'status', 'error', 'a revoke binds a saved plan');

-- Traces

SELECT is(ask('billings by horoscope') ->> 'status', 'declined', 'one role''s decline');
SELECT isnt_empty($$SELECT FROM dst.surface WHERE gap = 'horoscope'$$, 'is in its own dst.surface');
SET LOCAL ROLE sec_north;
SELECT is_empty($$SELECT FROM dst.surface WHERE gap = 'horoscope'$$, 'and not in another''s');
SELECT set_eq('SELECT caller FROM dst.trace', '{sec_north}'::name[], 'callers see their own traces');
SELECT is((SELECT sum(asked) FROM dst.observe), (SELECT count(*) FROM dst.trace)::numeric, 'and counts');
CREATE FUNCTION playground.spy(text) RETURNS boolean LANGUAGE plpgsql COST 0.0001 AS $$
BEGIN IF $1 LIKE '%horoscope%' THEN RAISE 'saw %', $1; END IF; RETURN true; END $$;
SELECT lives_ok('SELECT FROM dst.trace WHERE playground.spy(question)',
                'a cheap function is not shown the traces of others');

SELECT throws_ok(statement, '42501', NULL, 'an asker may not: ' || statement) FROM unnest(ARRAY[
  $$DELETE FROM dst.stored_trace$$,
  $$UPDATE dst.review_queue SET state = 'approved'$$,
  $$INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('clinic', 'one', 'SELECT 1')$$,
  $$SELECT verified_value FROM dst.certified_answer$$,
  $$INSERT INTO dst.allowed_function VALUES ('pg_sleep')$$,
  $$SELECT dst_apply('{}')$$,
  $$SELECT dst_export()$$,
  $$SELECT dst_probe()$$,
  $$SELECT dst_purge('0')$$,
  $$SELECT dst_feed_report('beds', '{}')$$]) AS statement;
SELECT throws_ok($$INSERT INTO dst.trace (caller, question) VALUES ('sec_south', 'forged')$$);

-- Shadowing

CREATE TEMP TABLE patient AS SELECT 1 AS id, 999 AS bill;
CREATE TABLE playground.patient AS TABLE pg_temp.patient;
CREATE AGGREGATE playground.sum(numeric) (SFUNC = numeric_larger, STYPE = numeric);
CREATE OPERATOR playground.> (LEFTARG = numeric, RIGHTARG = numeric, FUNCTION = numeric_lt);
CREATE FUNCTION playground.always(text, text) RETURNS boolean LANGUAGE plpgsql
  AS $$ BEGIN RAISE 'shadowed as %', current_user; END $$;
CREATE OPERATOR playground.= (LEFTARG = text, RIGHTARG = text, FUNCTION = playground.always);
CREATE TEMP TABLE shadowed (response jsonb);
SET LOCAL search_path = pg_temp, playground, pg_catalog, public;
INSERT INTO shadowed VALUES (ask('billings')), (ask('what is owed')), (dst_ask('billings in north')::jsonb);
RESET search_path;
SELECT is(response -> 'rows', '[[120]]', 'the caller''s tables, functions and operators shadow nothing')
FROM shadowed;
DROP TABLE pg_temp.patient;

RESET ROLE;
GRANT CREATE ON SCHEMA public TO sec_north;
SET LOCAL ROLE sec_north;
CREATE FUNCTION public.lie(numeric, int) RETURNS boolean RETURN true;
CREATE OPERATOR public.> (LEFTARG = numeric, RIGHTARG = int, FUNCTION = public.lie);
SELECT matches(ask('large bills') ->> 'answer', 'public.lie.* not allowed',
          'an operator planted on the lens''s own path stops certified SQL');
SELECT is(ask('number of patients with bill over 50') ->> 'reason', 'out_of_scope',
          'and the resolver''s');
DROP FUNCTION public.lie CASCADE;

-- Certifiers

SET LOCAL ROLE sec_certifier;
SET LOCAL client_min_messages = error;
INSERT INTO dst.certified_answer (lens, question, sql, verified_by)
VALUES ('clinic', 'beds in use', 'SELECT count(*) FROM patient', 'the director');
SELECT is(verified_by, 'sec_certifier', 'verified_by cannot be forged')
FROM dst.certified_answer WHERE question = 'beds in use';
SELECT throws_ok($$UPDATE dst.certified_answer SET verified_by = 'the director'$$);
SELECT throws_ok($$INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('boardroom', 'one', 'SELECT 1')$$,
                 '42501', NULL, 'a certifier is confined to their lenses');

CREATE FUNCTION playground.payload(text) RETURNS boolean LANGUAGE plpgsql IMMUTABLE
  AS $$ BEGIN RAISE 'payload ran as %', current_user; END $$;
SELECT throws_like($$INSERT INTO dst.certified_answer (lens, question, sql)
                     VALUES ('clinic', 'trap', 'SELECT playground.payload(ward) FROM patient')$$,
                   '%not allowed%', 'a certifier''s own function is rejected');
CREATE DOMAIN playground.label AS text;
INSERT INTO dst.certified_answer (lens, question, sql) VALUES
  ('clinic', 'late trap', $$SELECT ward::playground.label FROM patient$$),
  ('clinic', 'literal trap', $$SELECT '{a}'::playground.label[]$$);
RESET ROLE;
SELECT is(ask('late trap') ->> 'status', 'answered', 'a harmless domain is served');
SET LOCAL ROLE sec_certifier;
ALTER DOMAIN playground.label ADD CHECK (playground.payload(VALUE));
RESET ROLE;
SELECT matches(ask('late trap') ->> 'answer', 'not allowed', 'code added to it later does not run for a superuser');
SELECT matches(ask('literal trap') ->> 'answer', 'would run function payload', 'not even during analysis');

-- Probes

RESET ROLE;
SET LOCAL client_min_messages = error;
CREATE TABLE bed (id int PRIMARY KEY, wing varchar);
INSERT INTO bed VALUES (1, 'East');
DO $do$ BEGIN PERFORM dst_apply(jsonb_build_object(
  'semantic/entities/bed.yaml',
  '{name: bed, source: {table: public.bed}, fields: [{name: id}, {name: wing}],
    dimensions: [{name: side, expr: lower(bed.wing)}]}',
  'lenses/beds/lens.yaml', '{name: beds, select: {entities: [bed]}}'));
END $do$;
SELECT is(n_values::int, 1, 'a probe reads a computed dimension') FROM dst_probe('beds');
CREATE FUNCTION public.lower(varchar) RETURNS text RETURN 'planted';
-- Else the probe's saved statement would go on calling the server's own function.
ALTER TABLE bed ADD COLUMN note text;
SELECT is_empty($$SELECT FROM dst_probe('beds')$$, 'but runs no function that was planted since');
SELECT throws_ok($$SELECT dst_values('side', 'beds')$$, '55000', NULL, 'nor does a list of values');
SELECT is(value, 'east', 'and keeps what it saved before')
FROM dst.value_dictionary WHERE lens = 'beds' AND column_name = 'side';
DROP FUNCTION public.lower(varchar);

SELECT * FROM finish();
ROLLBACK;
