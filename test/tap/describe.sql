-- dst_describe and dst_values show all that the caller may ask, and no more.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET LOCAL client_min_messages = error;

CREATE TYPE stage AS ENUM ('seedling', 'grown', 'felled');
CREATE TABLE keeper (id int PRIMARY KEY, name text, wage int);
CREATE TABLE plot (id int PRIMARY KEY, name text, soil text, keeper_id int REFERENCES keeper,
                   is_trial boolean, gate_code text, eight int, price int);
CREATE TABLE tree (id int PRIMARY KEY, plot_id int REFERENCES plot, species text, stage stage,
                   planted_on date, felled_on date, height int, price numeric, currency text, batch text);
INSERT INTO keeper VALUES (1, 'Ines', 30), (2, 'Olaf', 40);
INSERT INTO plot VALUES (1, 'Ridge', 'clay', 1, false, 'a1'), (2, 'Hollow', 'loam', 1, false, 'b2'),
                        (3, 'Lab', 'gel', NULL, true, 'c3');
INSERT INTO tree VALUES
  (1, 1, 'oak', 'grown', '2020-03-01', NULL, 900, 10, 'EUR', 'x'),
  (2, 1, 'Érable', 'seedling', '2024-04-02', NULL, 40, 20, 'EUR', 'x'),
  (3, 2, 'oak', 'felled', '2020-03-20', '2024-01-01', 1200, 30, 'USD', 'y'),
  (4, 2, '50% pine', 'grown', '2021-05-01', NULL, 300, 40, 'USD', 'y'),
  (5, 2, NULL, 'grown', '2021-05-01', NULL, 300, 50, 'USD', 'y'),
  (6, 3, 'clone', 'grown', '2022-01-01', NULL, 10, 60, 'USD', 'z'),
  (7, 1, 'ель', 'grown', '2021-05-01', NULL, 300, 70, 'EUR', 'x');
CREATE ROLE visitor;
CREATE ROLE stranger;

SELECT count(*) AS applied FROM dst_apply(jsonb_build_object(
'semantic/entities/keeper.yaml', $$
name: keeper
source: {table: public.keeper}
fields: [{name: id}, {name: name}, {name: wage}]
metrics: [{name: payroll, agg: sum, expr: keeper.wage}]
$$, 'semantic/entities/plot.yaml', $$
name: plot
source: {table: public.plot}
display: name
population: Trial plots are left out.
population_filter: NOT plot.is_trial
hide: [gate_code, eight, price]
fields: [{name: id}, {name: name}, {name: keeper_id}, {name: is_trial}]
dimensions: [{name: soil, aliases: [ground]}]
metrics: [{name: gated_plots, agg: count, filters: plot.gate_code IS NOT NULL}]
$$, 'semantic/entities/tree.yaml', $$
name: tree
source: {table: public.tree}
default_time_field: planted_on
valid: {from: planted_on, to: felled_on}
internal: [batch]
fields: [{name: id}, {name: plot_id}, {name: planted_on}, {name: felled_on}, {name: batch},
         {name: height, unit: cm}, {name: price, unit_from: currency}]
dimensions: [{name: species}, {name: stage}, {name: currency}]
metrics:
  - {name: standing, agg: count, additivity: level}
  - {name: timber, agg: sum, expr: tree.height, unit: cm, agg_time_field: felled_on}
  - {name: outlay, agg: sum, expr: tree.price, format: currency}
  - {name: tallest, agg: max, expr: tree.height * 7, description: A private measure}
$$, 'semantic/relationships/tree__plot.yaml', $$
{left: tree, right: plot, on: tree.plot_id = plot.id, relationship: many_to_one}
$$, 'semantic/relationships/plot__keeper.yaml', $$
{left: plot, right: keeper, on: plot.keeper_id = keeper_warden.id, relationship: many_to_one, role: warden}
$$, 'semantic/definitions/tall.md', $$---
{term: tall, about: tree, sql: tree.height > 500}
---
$$, 'semantic/definitions/locked.md', $$---
{term: locked, about: plot, sql: "plot.gate_code <> ''"}
---
$$, 'semantic/definitions/record.md', $$---
{term: record, about: tree.tallest}
---
A private note.
$$, 'semantic/definitions/size.md', $$---
term: size
status: ambiguous
possible_mappings: [trees - tree.standing, wood - tree.timber, peak - tree.tallest]
---
$$, 'lenses/forest/lens.yaml', $$
name: forest
description: Trees and plots.
timezone: Europe/Oslo
calendar: {fiscal_year_starts: april, week_starts: sunday}
select:
  entities: [keeper, plot, {name: tree, metrics: [standing, timber, outlay]}]
  definitions: "*"
not_computable: [{measure: carbon, reason: nobody weighs it}]
access: {allow: [{group: everyone}]}
$$, 'lenses/office/lens.yaml', $$
name: office
select: {entities: [keeper]}
$$)) \gset

CREATE FUNCTION items(list text) RETURNS SETOF jsonb
  BEGIN ATOMIC SELECT jsonb_array_elements(dst_describe('forest')::jsonb -> list); END;
CREATE FUNCTION item(list text, name text) RETURNS jsonb
  RETURN (SELECT one FROM items(list) one WHERE one ->> 'name' = name);
CREATE FUNCTION names(list text) RETURNS text
  RETURN (SELECT string_agg(one ->> 'name', ' ' ORDER BY one ->> 'name' COLLATE "C") FROM items(list) one);
CREATE FUNCTION fields(entity text) RETURNS text
  RETURN (SELECT string_agg(one ->> 'name', ' ' ORDER BY one ->> 'name' COLLATE "C")
          FROM jsonb_array_elements(item('entities', entity) -> 'fields') one);
CREATE FUNCTION listed(field text, search text = NULL) RETURNS text[]
  RETURN ARRAY(SELECT value FROM dst_values(field, 'forest', search));
CREATE FUNCTION fault(field text, search text = NULL) RETURNS text LANGUAGE plpgsql AS $$
DECLARE detail text; hint text;
BEGIN
  RETURN listed(field, search);
EXCEPTION WHEN OTHERS THEN
  GET STACKED DIAGNOSTICS detail = PG_EXCEPTION_DETAIL, hint = PG_EXCEPTION_HINT;
  RETURN concat_ws(' ', SQLSTATE, SQLERRM, nullif(detail, ''), nullif(hint, ''));
END $$;
CREATE FUNCTION status(request jsonb) RETURNS text RETURN dst_query(request, 'forest') ->> 'status';

-- The description
SELECT is(dst_describe()::jsonb,
          '{"lenses": [{"name": "forest", "description": "Trees and plots."}, {"name": "office"}]}',
          'with no lens, the lenses');
SELECT throws_ok($$SELECT dst_describe('')$$, '42704', NULL, 'an empty name is an unknown lens');
SELECT is(names('metrics'), 'gated_plots outlay payroll standing timber', 'the selected metrics');
SELECT ok(item('metrics', 'standing') @> '{"entity": "tree", "type": "integer", "time": "tree.planted_on", "level": true}',
          'a level, with its entity''s time');
SELECT is(item('metrics', 'timber'),
          '{"name": "timber", "entity": "tree", "formula": "sum(tree.height)", "type": "number",
            "format": "number", "unit": "cm", "time": "tree.felled_on"}', 'a flow, with its own');
SELECT ok(item('entities', 'plot')
          @> '{"key": ["plot.id"], "display": "plot.name", "population": "Trial plots are left out."}', 'an entity');
SELECT ok(item('entities', 'tree')
          @> '{"valid": {"from": "tree.planted_on", "to": "tree.felled_on"},
               "fields": [{"path": "tree.height", "type": "integer", "unit": "cm"},
                          {"path": "tree.price", "unit_from": "tree.currency"},
                          {"path": "tree.stage", "dimension": true, "order": ["seedling", "grown", "felled"]}]}',
          'validity, units and an enum''s labels');
SELECT is(item('relationships', 'plot.keeper_warden'),
          '{"name": "plot.keeper_warden", "from": "plot", "to": "keeper_warden",
            "cardinality": "many_to_one", "role": "warden"}', 'a relationship');
SELECT is(item('terms', 'size') -> 'meanings',
          '[{"label": "trees", "metric": "standing"}, {"label": "wood", "metric": "timber"}]', 'a term''s meanings');
SELECT is(item('terms', 'tall') ->> 'sql', 'tree.height > 500', 'a term''s condition');
SELECT ok(dst_describe('forest')::jsonb -> 'calendar'
          @> jsonb_build_object('today', (clock_timestamp() AT TIME ZONE 'Europe/Oslo')::date)
          AND dst_describe('forest')::jsonb -> 'calendar'
          @> '{"time_zone": "Europe/Oslo", "week_starts": "sunday", "fiscal_year_starts": "april",
               "grains": ["month", "fiscal_year"], "date_parts": ["day_of_week"]}', 'the calendar');
SELECT unalike(dst_describe('office') ->> 'calendar', '%fiscal%', 'which has no fiscal grains unless it declares them');
SELECT set_eq($$SELECT * FROM items('refuses')$$,
              $$VALUES ('{"name": "tallest", "reason": "excluded_metric"}'::jsonb),
                       ('{"name": "carbon", "reason": "not_computable", "description": "nobody weighs it"}')$$,
              'what it refuses');
SELECT doesnt_match(dst_describe('forest')::text, 'private|\* 7|peak|record', 'an excluded metric shows nothing but its name');
SELECT doesnt_match(dst_describe('forest')::text, 'gate_code|batch', 'hidden and internal columns do not show');
SELECT is(concat_ws(' ', item('metrics', 'outlay') ->> 'formula', item('metrics', 'timber') ->> 'formula'),
          'sum(tree.price) sum(tree.height)', 'a column that is named like one does');
SELECT is(item('terms', 'locked') -> 'is_condition', 'true', 'and so does a term that reads one, without its SQL');

SELECT is(status(jsonb_build_object('group_by', jsonb_build_array(path))), 'answered', 'a request takes ' || path)
FROM (SELECT field ->> 'path' FROM items('entities') entity, jsonb_array_elements(entity -> 'fields') field
      UNION ALL SELECT link ->> 'name' FROM items('relationships') link) AS described (path);
SELECT is(status(jsonb_build_object('metrics', jsonb_build_array(metric -> 'name'), 'group_by',
                                    CASE metric ->> 'entity' WHEN 'tree' THEN '["currency"]'::jsonb END)),
          'answered', 'a request takes ' || (metric ->> 'name'))
FROM items('metrics') metric;

-- Values
SELECT is(listed('plot.soil'), '{clay,loam}', 'values keep to the population');
SELECT set_eq($$SELECT unnest(listed('species'))$$, ARRAY['oak', 'Érable', '50% pine', 'ель'],
              'and to a parent''s, each once and without NULL');
SELECT is(listed('height'), '{40,300,900,1200}', 'numbers sort as numbers');
SELECT is(listed('stage'), '{seedling,grown,felled}', 'and an enum by its labels');
SELECT is(listed('Plots.Ground'), '{clay,loam}', 'a field is named as in a request');
SELECT is(listed('planted_on:year'), '{2020-01-01,2021-01-01,2024-01-01}', 'with a grain');
SELECT is(listed('warden.name'), '{Ines}', 'a role has the values of those who play it');
SELECT is(listed('species', search), expected, format('a search for %L', search))
FROM (VALUES ('OA', '{oak}'::text[]), ('erab', '{Érable}'), ('éRAB', '{Érable}'), ('ÖAK', '{oak}'), ('ЕЛ', '{ель}'),
             ('%', '{50% pine}'), ('_', '{}'), ('o.k', '{}'), ('(', '{}'), ('\', '{}'), (' ', '{50% pine}'),
             ($$'); DROP TABLE tree; --$$, '{}'), (repeat('é', 512), '{}')) AS cases (search, expected);
SELECT is(listed('height', '00'), '{300,900,1200}', 'a search in numbers');
SELECT is(listed('species', ''), listed('species'), 'an empty search is none');

SELECT matches(fault('speces'), '^42704 field "speces" does not exist in lens "forest" .*"species"', 'an unknown field');
SELECT matches(fault('plot.gate_code'), '^42704 ', 'a hidden column is one');
SELECT doesnt_match(fault('plot.gate_cod') || fault('tree.batc'), 'gate_code|batch', 'and is never suggested');
SELECT matches(fault('name'), '^42702 .*"keeper.name" or "plot.name"', 'an ambiguous field');
SELECT matches(fault(name), '^22023 .*is a metric', name || ' is a metric') FROM unnest('{timber,tallest}'::text[]) name;
SELECT matches(fault(name), '^22023 .*is internal', name || ' is internal') FROM unnest('{batch,tree.batch}'::text[]) name;
SELECT matches(fault('time'), '^22023 .*its own time', '"time" is no one field');
SELECT matches(fault('species:month'), '^22023 ', 'a grain needs a date');
SELECT matches(fault(''), '^(42704|22023) ', 'an empty field');
SELECT matches(fault(NULL), '^22004 ', 'a NULL field');
SELECT matches(fault(repeat('a.', 5000)), '^54000 ', 'a long field');
SELECT matches(fault('species', repeat('a', 1025)), '^54000 ', 'a long search');

-- Grants
SET ROLE stranger;
SELECT is(dst_describe()::jsonb #>> '{lenses,1}', NULL, 'a closed lens is not listed');
SELECT throws_ok($$SELECT dst_describe('office')$$, '42501', NULL, 'or described');
SELECT throws_ok($$SELECT dst_values('name', 'office')$$, '42501', NULL, 'or read');
SELECT is(concat(names('metrics'), names('entities'), names('relationships'), names('terms')), '',
          'with no grants there is nothing to ask');
SELECT matches(fault('species'), '^42501 ', 'and no value');
RESET ROLE;

GRANT SELECT (id, plot_id, species, planted_on, felled_on) ON tree TO visitor;
SET ROLE visitor;
SELECT is(names('entities'), NULL, 'an entity needs the columns that its population reads');
RESET ROLE;
GRANT SELECT (id, soil, is_trial) ON plot TO visitor;
GRANT SELECT (id, name) ON keeper TO visitor;
SET ROLE visitor;
SELECT is(fields('tree'), 'felled_on id planted_on plot_id species', 'column grants choose the fields');
SELECT is(names('metrics'), 'standing', 'the metrics');
SELECT is(names('relationships'), 'tree.plot', 'the relationships');
SELECT is(names('terms'), 'size', 'the terms');
SELECT is(item('terms', 'size') -> 'meanings', '[{"label": "trees", "metric": "standing"}]', 'and their meanings');
SELECT ok(NOT item('entities', 'plot') ? 'display', 'a display that cannot be read is not named');
SELECT is(status('{"metrics": ["standing"], "group_by": ["plot.soil"]}'), 'answered', 'what is left can be asked');
SELECT matches(fault('height'), '^42501 ', 'a column with no grant has no values');
SELECT is(listed('species', 'o'), '{oak}', 'and one with a grant has');
RESET ROLE;
GRANT SELECT (price, currency) ON tree TO visitor;
ALTER TABLE tree ENABLE ROW LEVEL SECURITY;
CREATE POLICY on_the_ridge ON tree USING (plot_id = 1);
SELECT count(*) AS probed FROM dst_probe() \gset
SET ROLE visitor;
SELECT is(names('metrics'), 'outlay standing', 'a new grant holds at once, for a metric that needs a group too');
SELECT is(listed('currency'), '{EUR}', 'row security holds, whatever a dictionary has');
RESET ROLE;

-- The cap
INSERT INTO tree (id, plot_id, species) SELECT n, 1, 'дуб ' || n FROM generate_series(100, 12000) n;
SELECT is(cardinality(listed('species')), 1000, 'values are read live, and capped');
SELECT is(listed('species', 'oak'), '{oak}', 'a search reaches past the cap, and past what merely may match');
SET LOCAL dst.max_rows = 2;
SELECT is(listed('height'), '{40,300}', 'a lower row cap holds');

ALTER TABLE tree DROP COLUMN height;
SELECT is(names('metrics'), 'gated_plots outlay payroll standing', 'what reads a dropped column is left out');
SELECT matches(fault('height'), '^YD005 .*was dropped', 'and its values say why');

SELECT * FROM finish();
ROLLBACK;
