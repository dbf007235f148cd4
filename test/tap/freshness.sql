-- The gate inside dst_ask, and briefings.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TYPE grade AS ENUM ('a', 'b');
CREATE TABLE price (id int PRIMARY KEY, name text, amount numeric, fresh boolean, grade grade);
CREATE TABLE visit (id int PRIMARY KEY, loaded_at timestamp);
CREATE INDEX ON visit (loaded_at);
CREATE TABLE store (id int PRIMARY KEY, opened_on date);
INSERT INTO price VALUES (1, 'Anvil', 7000, true), (2, 'Bellows', 300, false), (3, 'Chisel', 20, NULL);
INSERT INTO visit VALUES (1, (now() - interval '3 hours') AT TIME ZONE 'Asia/Tokyo');
INSERT INTO store VALUES (1, current_date - 40);

CREATE FUNCTION apply(lens_keys text = '', price_freshness text = 'row_flag: fresh') RETURNS void
LANGUAGE sql AS $$
  SELECT FROM dst_apply(jsonb_build_object(
    'semantic/entities/price.yaml', format('{name: price, source: {table: price}, freshness: {feed: prices, %s},
       fields: [{name: id}, {name: amount}, {name: grade}], dimensions: [{name: name}],
       metrics: [{name: worth, agg: sum, expr: price.amount}]}', price_freshness),
    'semantic/entities/visit.yaml', '{name: visit, source: {table: visit}, fields: [{name: id}],
       freshness: {column: loaded_at, max_hours: 4}}',
    'semantic/entities/store.yaml', '{name: store, source: {table: store}, default_time_field: opened_on,
       fields: [{name: id}, {name: opened_on}]}',
    'lenses/mall/lens.yaml', format('{name: mall, timezone: Asia/Tokyo, select: {entities: ["*"]},
       access: {allow: [{group: everyone}]}, %s}', lens_keys)))
$$;
CREATE FUNCTION scan(age interval, more jsonb = '{}') RETURNS void LANGUAGE sql AS $$
  SELECT dst_feed_report('prices', jsonb_build_object('generated_at', now() - age) || more)
$$;
CREATE FUNCTION ask(question text) RETURNS jsonb LANGUAGE sql AS $$ SELECT dst_ask(question, 'mall')::jsonb $$;
CREATE FUNCTION outcome(question text) RETURNS text LANGUAGE sql AS $$
  SELECT concat_ws(' ', coalesce(response ->> 'confidence', response ->> 'status'), response -> 'rows')
  FROM ask(question) AS response
$$;
CREATE FUNCTION sentence(question text) RETURNS text LANGUAGE sql AS $$ SELECT ask(question) ->> 'answer' $$;

SELECT apply();
SELECT count(*) FROM dst_probe();
INSERT INTO dst.certified_answer (lens, question, sql)
  VALUES ('mall', 'the dearest thing', 'WITH p AS (SELECT amount FROM price) SELECT max(amount) FROM p');

-- A feed
SELECT is(outcome('worth'), 'data_blind', 'a feed that never reported blocks');
SELECT scan('2 hours');
SELECT is(outcome('worth'), 'verified [[7320]]', 'a fresh one answers');
SELECT is((ask('worth') ->> 'data_as_of')::timestamptz, date_trunc('second', now() - interval '2 hours'),
          'with the time of its data');
SELECT is(dst_ask('worth', 'mall', now() + interval '1 year') ->> 'status', 'answered', 'as_of does not age it');
SELECT scan('30 hours');
SELECT is(outcome('worth'), 'data_blind', 'a stale one gives no rows');
SELECT alike(sentence('worth'), '%data is 30h old%last good data is from%', 'but the reason');
SELECT is(dst_ask('worth', 'mall', now() - interval '29 hours') ->> 'status', 'data_blind', 'as_of does not revive it');
SELECT is(outcome('the dearest thing'), 'data_blind', 'a certified answer is blocked too');
SELECT is(outcome('how many stores'), 'verified [[1]]', 'a query that does not read it is not');
SELECT scan('1 hour', '{"data_quality": {"mass_failure": true}}');
SELECT is((ask('worth') ->> 'data_as_of')::timestamptz, date_trunc('second', now() - interval '30 hours'),
          'a failed scan is not the last good data');
SELECT scan('5 hours', jsonb_build_object('refresh', jsonb_build_object('status', 'ok', 'at', now() - interval '1 hour')));
SELECT dst_feed_report('prices', '{"refresh": {"status": "failed"}}');
SELECT is((ask('worth') ->> 'data_as_of')::timestamptz, date_trunc('second', now() - interval '1 hour'),
          'after a failed refresh, the one before it is');
SELECT scan('0');
SELECT dst_feed_run('prices', $$SELECT 'a secret'::int$$) AS result \gset
SELECT matches(sentence('worth'), '^(?!.*secret).*the last run failed', 'a load''s error is not shown to askers');
SELECT dst_feed_run('prices', '') AS result \gset

-- A load-time column
SELECT is(outcome('how many visits'), 'verified [[1]]', 'a load time is read in the lens''s time zone');
UPDATE visit SET loaded_at = loaded_at - interval '2 hours';
SELECT alike(sentence('how many visits'), '%data is 5h old%', 'and blocks past max_hours');

-- Marking
SELECT apply('on_stale: mark');
SELECT scan('30 hours');
SELECT is(outcome('worth'), 'partial [[7320]]', 'on_stale: mark serves');
SELECT alike(sentence('worth'), '%30h old%', 'with the age in the sentence');
SELECT ok(ask('worth') -> 'checks' @> '[{"name": "freshness", "status": "fail"}]', 'and freshness failed');
SELECT apply('stale_after_days: 30');
SELECT matches(sentence('how many stores'), '4[01] days old', 'stale_after_days goes by the time field');
SELECT apply('stale_after_days: 50');
SELECT is(outcome('how many stores'), 'verified [[1]]', 'and spares younger data');

-- A partial refresh
SELECT apply();
SELECT scan('1 hour', '{"refresh": {"status": "partial"}}');
SELECT is(outcome('worth'), 'partial [[7320]]', 'a total that includes stale rows is not verified');
SELECT alike(sentence('worth'), '%2 stale rows are included%', 'and says how many');
SELECT is(outcome('worth of Anvil'), 'verified [[7000]]', 'a dead item does not blind the rest');
SELECT set_eq($$SELECT line ->> -1 FROM jsonb_array_elements(ask('list prices') -> 'rows') AS line$$,
              ARRAY['true', 'false'], 'a list marks its stale lines');
SELECT is(outcome('the dearest thing'), 'partial [[7000]]', 'a certified answer is not verified either');
SELECT apply('', 'row_flag: fresh, stale_rows: hide');
SELECT is(outcome('worth'), 'partial [[7000]]', 'hidden rows are left out of a total');
SELECT alike(sentence('worth'), '%2 stale rows are left out%', 'which says so');
SELECT is(ask('list prices') -> 'row_count', '1', 'and out of a list');

-- Other gates
SELECT scan('0', '{"coverage": {"resolved": 95, "total": 100}, "ours": 100, "theirs": 103, "confidence": 0.7}');
CREATE FUNCTION is_sure(state jsonb, OUT ok boolean, OUT reason text) LANGUAGE sql
  AS $$ SELECT (state -> 'confidence')::float8 > 0.5, 'judged' $$;
CREATE FUNCTION is_unsure(jsonb, OUT boolean, OUT text) LANGUAGE sql AS $$ SELECT NULL::boolean, 'who knows' $$;
CREATE FUNCTION raises(jsonb, OUT ok boolean, OUT reason text) LANGUAGE plpgsql AS $$ BEGIN RAISE 'no'; END $$;
CREATE FUNCTION through(gate text) RETURNS text LANGUAGE sql AS $$
  SELECT apply(format('gates: [{type: %s}]', gate));
  SELECT ask('worth') ->> 'status';
$$;
SELECT is(through(gate), expected, gate) FROM (VALUES
  ('coverage, min: 0.95', 'answered'), ('coverage, min: 0.96', 'data_blind'),
  ('agreement, left: ours, right: theirs, tolerance: 0.05', 'answered'),
  ('agreement, left: ours, right: theirs, tolerance: 0.01', 'data_blind'),
  ('confidence, min: 0.7', 'answered'), ('confidence, min: 0.8', 'data_blind'),
  ('freshness, feed: prices', 'answered'), ('freshness, feed: silent', 'data_blind'),
  ('function, function: public.is_sure', 'answered'), ('function, function: is_unsure', 'data_blind'),
  ('function, function: raises', 'data_blind'), ('schema', 'answered')) AS fixture (gate, expected);
ALTER TABLE price ALTER amount TYPE real;
SELECT alike(sentence('worth'), '%"amount"%was numeric and is now real%price.yaml%', 'the schema gate sees a changed type');
SELECT is(outcome('how many stores'), 'verified [[1]]', 'and spares other tables');
SELECT throws_ok($$SELECT apply('gates: [{type: coverage, min: 95}]')$$, '22023', NULL, 'a faulty gate does not apply');

-- Briefings
SELECT apply();
INSERT INTO dst.briefing (name, title, lens, questions) VALUES
  ('prices', 'Prices today', 'mall', '{worth, worth by name}'), ('all', NULL, 'mall', '{worth, how many stores}'),
  ('routed', NULL, NULL, '{worth}');
CREATE ROLE reader;
GRANT SELECT ON price, store TO reader;
SELECT matches(dst_briefing('prices'), '^Prices today - \d{4}-\d\d-\d\d.*7,320.*Bellows', 'a briefing shows its lines');
SELECT alike(dst_briefing('routed'), '%7,320%', 'also with no lens');
SELECT dst_briefing('prices') IS NULL;
SELECT is(count(*), 2::bigint, 'one snapshot of each is kept') FROM dst.stored_briefing_snapshot;
SELECT scan('30 hours');
SELECT matches(dst_briefing('all'), 'worth\n  Not shown[^\n]*30h old.*how many stores\n', 'a stale line gives its reason');
SELECT matches(dst_briefing('prices'),
  '^Prices today[^\n]*\n\nDATA-BLIND: [^\n]*30h old[^\n]*\nNo figures[^\n]*\n[^\n]*snapshot from \d{4}[^\n]*$',
  'with no line to show, it has the fixed shape');
SELECT alike(body, '%7,320%', 'the snapshot is the last good one') FROM dst.briefing_snapshot WHERE name = 'prices';

SET ROLE reader;
SELECT alike(dst_briefing('prices'), '%no snapshot%', 'another role is not pointed to it');
SELECT is_empty('TABLE dst.briefing_snapshot', 'and cannot read it');
SELECT throws_ok($$SELECT dst_briefing('routed')$$, '42704', NULL, 'a briefing with no lens is its author''s');
SELECT throws_ok($$INSERT INTO dst.briefing VALUES ('mine', NULL, 'mall', '{worth}')$$, '42501', NULL, 'defining one is a grant');
RESET ROLE;
DELETE FROM dst.briefing;
SELECT is_empty('TABLE dst.stored_briefing_snapshot', 'snapshots go with their briefing');

SELECT finish();
ROLLBACK;
