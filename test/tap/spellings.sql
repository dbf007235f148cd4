-- One value in several spellings, codes that differ by case, and names that the dictionary lacks.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET LOCAL client_min_messages = error;

SELECT EXISTS (SELECT FROM pg_collation WHERE collname = 'und-x-icu') AS has_icu \gset
\if :has_icu
  CREATE COLLATION caseless (provider = icu, locale = 'und-u-ks-level2', deterministic = false);
\else
  SELECT skip('the tables that ICU collates, since this server is built without it');
\endif
CREATE TABLE crate (id int, origin text, seal text UNIQUE, kilos int);
CREATE TABLE grower (id int PRIMARY KEY, name text, region text, hectares int);
CREATE FUNCTION apply() RETURNS void LANGUAGE sql AS $$
  SELECT FROM dst_apply(jsonb_build_object(
    'semantic/entities/crate.yaml', '{name: crate, source: {table: crate}, fields: [{name: id}, {name: kilos}],
       dimensions: [{name: origin}, {name: seal}], metrics: [{name: weight, agg: sum, expr: crate.kilos}]}',
    'semantic/entities/grower.yaml', '{name: grower, source: {table: grower}, fields: [{name: id}, {name: hectares}],
       dimensions: [{name: name}, {name: region}], metrics: [{name: land, agg: sum, expr: grower.hectares}]}',
    'lenses/port/lens.yaml', '{name: port, select: {entities: ["*"]}, access: {allow: [{group: everyone}]}}'))
$$;
CREATE FUNCTION outcome(question text) RETURNS text LANGUAGE sql RETURN (
  SELECT concat_ws(' ', nullif(r ->> 'confidence', 'verified'), coalesce((r -> 'rows')::text, r #>> '{clarification,kind}', r ->> 'answer'))
  FROM jsonb(dst_ask(question, 'port')) AS r);

-- The spellings that come after the probe are the ones that a dictionary cannot know.
CREATE FUNCTION cases(label text, definition text, filler int) RETURNS SETOF text LANGUAGE plpgsql AS $$ BEGIN
  DROP TABLE crate;
  EXECUTE definition;
  INSERT INTO crate SELECT n, 'Chile', 'f' || n, 0 FROM generate_series(1, filler) AS n;
  INSERT INTO crate VALUES (-1, 'Perú', 'xQ7', 1), (-2, 'PERÚ', 'Xq7', 2), (-3, 'Chile', 'k2', 10), (-4, NULL, 'k3', 0);
  PERFORM apply();
  PERFORM dst_probe();
  INSERT INTO crate VALUES (-5, 'Perú ', 'k4', 4), (-6, ' pERú', 'k5', 8), (-7, 'Perúvia', 'k6', -100);
  RETURN QUERY SELECT is(outcome(question), expected, label || ': ' || question) FROM (VALUES
    ('weight in Perú', '[[15]]'),
    ('weight in peru', '[[15]]'),
    ('weight where origin is "PERÚ"', '[[15]]'),
    ('weight in Perú or Chile', '[[25]]'),
    ('weight excluding Perú', '[[-90]]'),
    ('weight by origin', '[["Perú", 15], ["Chile", 10], [null, 0], ["Perúvia", -100]]'),
    ('top origin by weight', '[["Perú", 15]]'),
    ('origins with weight over 12', '[["Perú", 15]]'),
    ('how many distinct origins', '[[3]]'),
    ('weight where origin contains "ERÚ"', '[[-85]]'),
    ('weight where seal is "xQ7"', '[[1]]'),
    ('weight for seal Xq7', '[[2]]'),
    ('weight where seal is "xq7"', 'unknown_value'),
    ('weight where seal is "K2"', '[[10]]'),
    ('top 4 seals by weight', '[["k2", 10], ["k5", 8], ["k4", 4], ["Xq7", 2]]')
  ) AS asked (question, expected);
END $$;

SELECT cases(label, format('CREATE TABLE crate (id int, origin %s, seal text UNIQUE, kilos int); %s', type, more), filler)
FROM (VALUES
  ('a small table', 'text', '', 0),
  ('a large one', 'text', '', 3000),
  ('with an index', 'varchar(20)', 'CREATE INDEX ON crate (origin)', 3000),
  ('collated by bytes', 'text COLLATE "C"', '', 3000),
  ('and indexed', 'text COLLATE "C"', 'CREATE INDEX ON crate (origin)', 3000),
  ('collated by ICU', 'text COLLATE "und-x-icu"', 'CREATE INDEX ON crate (origin)', 3000),
  ('without regard to case', 'text COLLATE caseless', '', 3000),
  ('likewise, indexed', 'text COLLATE caseless', 'CREATE INDEX ON crate (origin)', 3000)
) AS tables (label, type, more, filler) WHERE :'has_icu' OR type !~ 'icu|caseless';
SELECT matches(dst_ask('weight by origin', 'port') ->> 'answer', 'count as one', 'the answer says that spellings were merged');

TRUNCATE crate;
INSERT INTO crate VALUES (1, 'Chile', 'a', 1), (2, 'Fiji', 'b', 2);
SELECT count(*) FROM dst_probe() \gset
SELECT doesnt_match(dst_ask(question, 'port')::text, 'CASE|~\*|count as one', 'clean values get plain SQL: ' || question)
FROM unnest(ARRAY['weight in Chile', 'top origin by weight']) AS question;
UPDATE crate SET origin = CASE origin WHEN 'Chile' THEN 'CHILE' ELSE 'Fidji' END;
SELECT is(outcome('weight where origin is "CHILE"'), '[[1]]', 'an old dictionary does not rewrite what was typed');
SELECT is(outcome('weight excluding Chile'), '[[2]]', 'nor keep a respelled value in');
SELECT is(outcome('weight excluding Fiji'), 'unknown_value', 'a value that is gone excludes nothing in silence');
SELECT is(outcome('weight in Fiji'), 'unknown_value', 'and is no zero');

INSERT INTO grower SELECT n, 'Farm ' || n, 'Maule', 1 FROM generate_series(1, 5200) AS n;
INSERT INTO grower VALUES (6001, 'Ñuble', 'Maule', 20), (6002, 'Vale', 'Ñuble', 300);
SELECT count(*) FROM dst_probe() \gset
INSERT INTO grower VALUES (6003, 'Vale of Maule', 'Maule', 4000), (6004, 'Zarza', 'Elqui', 50000);
SELECT is(outcome(question), expected, name) FROM (VALUES
  ('land for grower Farm 999', '[[1]]', 'a name past the dictionary''s end is found'),
  ('land for grower Ñuble', '[[20]]', 'it beats another column''s value after its entity''s name'),
  ('land for grower Vale of Maule', '[[4000]]', 'so does a name that came since, over its parts'),
  ('land for zarza', '[[50000]]', 'a new name needs no entity'),
  ('land in Elqui', '[[50000]]', 'nor does a new value of a dimension'),
  ('land in region Ñuble', '[[300]]', 'a column that is named keeps its own value')
) AS asked (question, expected, name);

DELETE FROM grower WHERE id < 6000;
SELECT count(*) FROM dst_probe() \gset
CREATE ROLE spellings_tenant;
GRANT SELECT ON grower, crate TO spellings_tenant;
GRANT EXECUTE ON FUNCTION dst_probe TO spellings_tenant;
ALTER TABLE grower ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON grower USING (region = 'Elqui');
CREATE FUNCTION saved_names() RETURNS text LANGUAGE sql RETURN (
  SELECT concat_ws(' ', n_values, complete) FROM dst.stored_dictionary WHERE (entity, member) = ('grower', 'name'));
SET LOCAL ROLE spellings_tenant;
SELECT is(max(n_values), 1, 'a prober under row security is told only of its own values') FROM dst_probe() WHERE entity = 'grower';
RESET ROLE;
SELECT is(saved_names(), '4 t', 'and leaves the others''');
INSERT INTO grower VALUES (6005, 'Quisco', 'Elqui', 7);
SET LOCAL ROLE spellings_tenant;
SELECT count(*) FROM dst_probe() \gset
SELECT is(outcome('land for Vale'), replace(outcome('land for Valx'), 'alx', 'ale'), 'which it cannot find');
RESET ROLE;
SELECT is(saved_names(), '5 f', 'what it adds joins them');
DELETE FROM grower WHERE id = 6001;
SELECT count(*) FROM dst_probe() \gset
SELECT is(saved_names(), '4 t', 'one who sees all rows replaces them');

-- A pattern that misses a value only by an accent or a curly mark says so.
DELETE FROM grower;
INSERT INTO grower VALUES (1, 'D’Souza Estate', 'Süd', 1), (2, 'Plain Estate', 'Sud', 2), (3, U&'Rene\0301e Farm', 'Ost', 4);
CREATE FUNCTION land_where(member text, operator text, part text) RETURNS text LANGUAGE sql RETURN (
  SELECT concat_ws(' ', r ->> 'confidence', r #>> '{rows,0,0}')
  FROM jsonb(dst_query(jsonb_build_object('metrics', '["land"]'::jsonb,
    'where', jsonb_build_array(jsonb_build_array('grower.' || member, operator, part))), 'port')) AS r);
SELECT is(land_where(member, operator, part), expected, concat_ws(' ', member, operator, part)) FROM (VALUES
  ('name', 'contains', 'd''souza', 'partial'),
  ('name', 'contains', 'd’souza', 'verified 1'),
  ('name', 'starts with', 'renee f', 'partial'),
  ('name', 'ends with', 'estate', 'verified 3'),
  ('name', 'ends with', 'renee', 'verified'),
  ('region', 'contains', 'sud', 'partial 2'),
  ('region', 'contains', 'süd', 'partial 1'),
  ('region', 'contains', 'st', 'verified 4')
) AS asked (member, operator, part, expected);

SELECT finish();
ROLLBACK;
