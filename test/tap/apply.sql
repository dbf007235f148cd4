-- dst_apply against the real catalog, parser and analyser; dst_export and dst_drop_lens.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET client_min_messages = error;
SELECT no_plan();

CREATE TYPE fruit AS ENUM ('fig', 'plum');
CREATE TABLE "Growers" ("Id" int PRIMARY KEY, name text, pin text);
CREATE TABLE orders (id int PRIMARY KEY, grower_id int, kind fruit, kilos numeric, picked date);

-- A lens over both tables, with `metric` as the keys of the metric "m".
CREATE FUNCTION project(metric text, lens text DEFAULT 'farm') RETURNS jsonb LANGUAGE sql
RETURN jsonb_build_object(
  'semantic/entities/grower.yaml',
  '{name: grower, source: {table: Growers}, fields: [{name: id}], dimensions: [{name: name}], hide: pin}',
  'semantic/entities/order.yaml', '
name: order
source: {table: public.orders}
fields: [{name: grower_id}, {name: kilos}, {name: picked}]
dimensions: [{name: kind}]
metrics:
  - {name: weight, agg: sum, expr: order.kilos}
  - {name: m, ' || metric || '}',
  'semantic/relationships/r.yaml',
  '{left: order, right: grower, on: order.grower_id = grower.id, relationship: many_to_one}',
  'lenses/' || lens || '/lens.yaml', '{name: ' || lens || ', select: {entities: ["*"]}}');

CREATE FUNCTION summing(expr text) RETURNS text LANGUAGE sql
RETURN format('SELECT dst_apply(project(%L), true)', 'agg: sum, expr: ' || to_json(expr));

-- What an apply reports and stores
SELECT results_eq($$SELECT * FROM dst_apply(project('agg: count'), dry_run => true)$$,
  $$VALUES ('lens', 'farm', 'created'), ('entity', 'grower', 'created'), ('entity', 'order', 'created'),
           ('relationship', 'order__grower', 'created')$$, 'a dry run says what would change');
SELECT is_empty('SELECT FROM dst.lens', 'and changes nothing');

SELECT lives_ok($$SELECT dst_apply(project('agg: count'))$$, 'a project applies');
SELECT set_eq($$SELECT change FROM dst_apply(project('agg: count'))$$, ARRAY['unchanged'],
  'applying it again changes nothing');
SELECT is((SELECT version FROM dst.lens), 1::bigint, 'not even the version');
SELECT results_eq(
  $$SELECT name FROM dst_apply(project('agg: max, expr: order.picked')) WHERE change = 'updated'$$,
  ARRAY['farm', 'order'], 'an edit updates its entity and the lens');
SELECT is((SELECT version FROM dst.lens), 2::bigint, 'and raises the version');
SELECT is(dst_export(), project('agg: max, expr: order.picked'), 'the export is what was applied');

SELECT throws_ok(
  $$SELECT dst_apply(project('agg: count', 'good') || '{"lenses/bad/lens.yaml": "name: bad\nselct: {}"}')$$,
  '22023', 'invalid project: lenses/bad/lens.yaml:2: unrecognized key "selct"; did you mean "select"?',
  'a fault names its file, its line and the nearest key');
SELECT set_eq('SELECT name FROM dst.lens', ARRAY['farm'], 'and no lens of that project is stored');

SAVEPOINT undone;
SELECT count(*) AS changes FROM dst_apply(project('agg: count, aliases: [crates]')) \gset
SELECT aliases AS seen FROM dst.metric WHERE name = 'm' \gset
ROLLBACK TO undone;
SELECT is(:'seen', '{crates}'::text, 'an apply is seen at once in its own transaction');
SELECT is((SELECT aliases FROM dst.metric WHERE name = 'm'), '{}', 'and forgotten on a rollback');

-- Lenses keep their own copies
SELECT lives_ok($$SELECT dst_apply(project('agg: count, label: Crates', 'other'))$$, 'a second project applies');
SELECT results_eq($$SELECT lens, label FROM dst.metric WHERE name = 'm' ORDER BY lens$$,
  $$VALUES ('farm', NULL), ('other', 'Crates')$$, 'and leaves the first lens as it was');
SELECT set_eq('SELECT change FROM dst_apply(dst_export())', ARRAY['unchanged'],
  'an export of lenses that disagree applies back unchanged');

-- SQL that the server's parser and analyser accept
SELECT lives_ok(summing(expr), 'accepts ' || expr) FROM unnest(ARRAY[
  'order.kilos -- in the end',
  'CASE WHEN order.kind::text = $q$a;b)$q$ THEN 1 ELSE extract(year FROM order.picked) END',
  $$length(E'it\'s' || U&'\00e9' || 'order.nothing')$$,
  '"order".KILOS * grower.id',
  '(SELECT max(kilos) FROM orders AS o JOIN "Growers" g ON g."Id" = o.grower_id WHERE o.picked < order.picked)',
  '(WITH w AS (SELECT 1 AS n) SELECT w.n + order.kilos FROM w)'
]) AS expr;

-- SQL that they refuse
SELECT throws_like(summing(expr), '%order.yaml:8: invalid SQL%' || why || '%', 'refuses ' || expr)
FROM (VALUES
  ('order.kilos +', 'syntax error'),
  ('1) FROM pg_authid, (SELECT 1', 'brackets do not balance'),
  ('1; DROP TABLE orders', 'no semicolon'),
  ('1 /* rest', 'unterminated /* comment'),
  ('$1', 'parameter'),
  ('strftime(order.picked, ''%Y'')', 'function strftime(date, unknown) does not exist'),
  ('order.picked', 'function sum(date) does not exist'),
  ('order.kind = ''pear''', 'invalid input value for enum'),
  ('rank() OVER ()', 'no aggregate or window'),
  ('generate_series(1, 2)', 'a value of one row'),
  ('to_jsonb(order.*)', 'has no member "*"'),
  ('length(grower.pin)', 'is hidden'),
  ('(SELECT length(to_jsonb(g)::text) FROM "Growers" AS g)', 'is hidden'),
  ('(SELECT kilos FROM orders FOR UPDATE)', 'must not write or lock rows')
) AS refused (expr, why);

SELECT throws_like($$SELECT dst_apply(project('type: derived, expr: "{weight} / order.kilos"'))$$,
  '%only through its {metrics}%', 'a formula cannot read a column');
SELECT throws_like(
  $$SELECT dst_apply('{"lens.yaml": "{name: z, timezone: UTC+3}"}')$$, '%time zone "UTC+3" does not exist%',
  'a POSIX time zone, whose sign misleads, is refused');
SELECT count(*) AS changes FROM dst_apply('{"lens.yaml": "{name: z, timezone: asia/tokyo}"}') \gset
SELECT is((SELECT timezone FROM dst.lens WHERE name = 'z'), 'Asia/Tokyo', 'an IANA name takes any case');

CREATE TEMP TABLE scratch (n int);
SELECT throws_like($$SELECT dst_apply(project('agg: count')
    || '{"semantic/entities/s.yaml": "{name: s, source: {table: scratch}}"}')$$,
  '%table "scratch" does not exist%', 'a temporary table is no source');

SELECT throws_ok(format('SELECT dst_apply(%L)', files), '22023', NULL, 'refuses the project ' || left(files, 20))
FROM unnest(ARRAY['{}', '[]', '3', '{"a.yaml": 1}', '{"a.yaml": ' || repeat('[', 900) || repeat(']', 900) || '}'])
  AS files;

-- Analysing a lens's SQL runs nobody's code, since a rebuild does it with the owner's rights.
CREATE FUNCTION is_short(text) RETURNS boolean LANGUAGE plpgsql AS 'BEGIN RAISE ''it ran''; END';
CREATE DOMAIN plain_tag AS text CHECK (VALUE <> '');
CREATE DOMAIN coded_tag AS text CHECK (is_short(VALUE));
SELECT throws_like($$SELECT dst_apply(project('agg: sum, expr: "cardinality(''{a}''::coded_tag[])"'), true)$$,
                   '%would run function is_short%', 'a literal that would run a function is a fault');
SELECT lives_ok($$SELECT dst_apply(project('agg: sum, expr: "cardinality(''{a}''::plain_tag[])"'), true)$$,
                'one that needs only the server''s is not');

-- Dropping
SELECT throws_ok($$SELECT dst_drop_lens('fram')$$, '42704', 'lens "fram" does not exist', 'dropping needs a real name');
SELECT throws_ok($$SELECT dst_export('fram')$$, '42704', NULL, 'so does exporting');
SELECT lives_ok($$SELECT dst_drop_lens('farm')$$, 'a lens can be dropped');
SELECT set_eq('SELECT name FROM dst.lens', ARRAY['other', 'z'], 'and the others stay');

SELECT * FROM finish();
ROLLBACK;
