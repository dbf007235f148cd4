-- dst_import: what dbt's names and metrics mean in a lens, what is left out, and importing again.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = error;
SET LOCAL TimeZone = 'UTC';
SELECT no_plan();
\ir support/transit.sql

CREATE FUNCTION relation(name text) RETURNS jsonb LANGUAGE sql AS $$
  SELECT jsonb_build_object('node_relation', jsonb_build_object('database', 'prod', 'schema_name', 'public', 'alias', name))
$$;
CREATE TABLE manifest AS SELECT jsonb_build_object(
  'project_configuration', jsonb_build_object('time_spines', jsonb_build_array(relation('days') || $$
    {"primary_column": {"name": "day", "time_granularity": "day"}, "custom_granularities": [{"name": "timetable"}]}$$)),
  'semantic_models', jsonb_build_array(
    relation('rides') || $$
      {"name": "rides", "defaults": {"agg_time_dimension": "taken_at"},
       "entities": [{"name": "ride", "type": "primary", "expr": "id"}, {"name": "rider", "type": "foreign", "expr": "rider_id"},
                    {"name": "origin", "type": "foreign", "expr": "from_stop"},
                    {"name": "destination", "type": "foreign", "expr": "to_stop"}],
       "dimensions": [
         {"name": "taken_at", "type": "time", "type_params": {"time_granularity": "day"}},
         {"name": "mode", "type": "categorical", "expr": "\"Mode\"", "label": "Vehicle"},
                  {"name": "operator", "type": "categorical", "expr": "'city'"},
         {"name": "rank", "type": "categorical", "expr": "(SELECT count(*) FROM stops WHERE code < from_stop)"},
         {"name": "band", "type": "categorical",
          "expr": "CASE WHEN fare < (SELECT avg(fare) FROM rides) THEN 'low fare' ELSE 'fare' END -- id"}],
       "measures": [
         {"name": "takings", "agg": "sum", "expr": "fare"}, {"name": "trips", "agg": "sum", "expr": "1"},
         {"name": "delays", "agg": "sum_boolean", "expr": "is_late", "create_metric": true},
         {"name": "travellers", "agg": "count_distinct", "expr": "rider_id"},
         {"name": "middle", "agg": "percentile", "expr": "fare", "agg_params": {"percentile": 0.3, "use_discrete_percentile": true}},
         {"name": "rough", "agg": "percentile", "expr": "fare", "agg_params": {"percentile": 0.3, "use_approximate_percentile": true}}]}$$,
    relation('riders') || $$
      {"name": "riders", "defaults": {"agg_time_dimension": "joined_on"},
       "entities": [{"name": "rider", "type": "primary", "expr": "id"}],
       "dimensions": [{"name": "town", "type": "categorical"}, {"name": "age", "type": "categorical"},
                      {"name": "joined_on", "type": "time", "type_params": {"time_granularity": "day"}}],
       "measures": [{"name": "newcomers", "agg": "count", "expr": "id"}]}$$,
    relation('stops') || $$
      {"name": "stops", "dimensions": [{"name": "zone", "type": "categorical"}],
       "entities": [{"name": "stop", "type": "primary", "expr": "code"}, {"name": "origin", "type": "unique", "expr": "code"},
                    {"name": "destination", "type": "unique", "expr": "code"}]}$$,
    relation('passes') || $$
      {"name": "passes", "primary_entity": "pass", "entities": [{"name": "rider", "type": "natural", "expr": "rider_id"}],
       "dimensions": [
         {"name": "tier", "type": "categorical"},
         {"name": "since", "type": "time", "type_params": {"time_granularity": "day", "validity_params": {"is_start": true}}},
         {"name": "until", "type": "time", "type_params": {"time_granularity": "day", "validity_params": {"is_end": true}}}]}$$,
    relation('fleet') || $$
      {"name": "fleet", "primary_entity": "head_count", "defaults": {"agg_time_dimension": "counted_on"},
       "entities": [{"name": "depot", "type": "foreign"}],
       "dimensions": [{"name": "counted_on", "type": "time", "type_params": {"time_granularity": "day"}}],
       "measures": [
         {"name": "buses", "agg": "sum", "non_additive_dimension": {"name": "counted_on", "window_choice": "max"}},
         {"name": "seen", "agg": "sum", "expr": "buses",
          "non_additive_dimension": {"name": "counted_on", "window_choice": "max", "window_groupings": ["depot"]}}]}$$,
    relation('nowhere') || '{"name": "ghosts", "primary_entity": "ghost", "measures": [{"name": "boos", "agg": "sum"}]}'),
  'metrics', $$[
    {"name": "takings", "type": "simple", "label": "Fare income", "type_params": {"measure": {"name": "takings"}}},
    {"name": "trips", "type": "simple", "type_params": {"measure": {"name": "trips"}}},
    {"name": "middle", "type": "simple", "type_params": {"measure": {"name": "middle"}}},
    {"name": "newcomers", "type": "simple", "type_params": {"measure": {"name": "newcomers"}}},
    {"name": "buses", "type": "simple", "type_params": {"measure": {"name": "buses"}}},
    {"name": "seen", "type": "simple", "type_params": {"measure": {"name": "seen"}}},
    {"name": "filled", "type": "simple", "type_params": {"measure": {"name": "trips", "join_to_timespine": true, "fill_nulls_with": 0}}},
    {"name": "pori_takings", "type": "simple", "type_params": {"measure": {"name": "takings"}},
     "filter": {"where_filters": [{"where_sql_template": "{# west #} {{- Dimension('rider__town') -}} = 'Pori'"}]}},
    {"name": "loyal_takings", "type": "simple", "type_params": {"measure": {"name": "takings"}},
     "filter": {"where_filters": [{"where_sql_template": "{{ Metric('trips', group_by=['rider']) }} > 1"}]}},
    {"name": "tram_share", "type": "ratio", "type_params": {"denominator": {"name": "trips"},
     "numerator": {"name": "trips", "filter": {"where_filters": [{"where_sql_template": "{{ Dimension('ride__mode') }} = 'tram'"}]}}}},
    {"name": "whole_trips", "type": "derived",
     "type_params": {"expr": "trips / n", "metrics": [{"name": "trips"}, {"name": "newcomers", "alias": "n"}]}},
    {"name": "month_before", "type": "derived", "type_params": {"expr": "old",
     "metrics": [{"name": "takings", "alias": "old", "offset_window": {"count": 1, "granularity": "month"}}]}},
    {"name": "hoard", "type": "cumulative",
     "type_params": {"measure": {"name": "takings"}, "cumulative_type_params": {"period_agg": "last"}}},
    {"name": "recent_travellers", "type": "cumulative",
     "type_params": {"measure": {"name": "travellers"}, "window": {"count": 30, "granularity": "day"}}},
    {"name": "uptake", "type": "conversion", "type_params": {"conversion_type_params": {"entity": "rider",
     "base_measure": {"name": "newcomers"}, "conversion_measure": {"name": "travellers"}, "window": {"count": 7, "granularity": "day"}}}},
    {"name": "newer_takings", "type": "simple",
     "type_params": {"expr": "fare * 2", "metric_aggregation_params": {"semantic_model": "rides", "agg": "sum"}}},
    {"name": "newer_hoard", "type": "cumulative",
     "type_params": {"cumulative_type_params": {"metric": {"name": "newer_takings"}, "grain_to_date": "month"}}},
    {"name": "rough", "type": "simple", "type_params": {"measure": {"name": "rough"}}},
    {"name": "twice_rough", "type": "derived", "type_params": {"expr": "rough * 2", "metrics": [{"name": "rough"}]}},
    {"name": "boos", "type": "simple", "type_params": {"measure": {"name": "boos"}}},
    {"name": "by_variable", "type": "simple", "type_params": {"measure": {"name": "trips"}}, "filter": "{{ var('x') }} > 1"},
    {"name": "by_age", "type": "simple", "type_params": {"measure": {"name": "trips"}}, "filter": "{{ Dimension('rider__age') }} > 1"},
    {"name": "circular", "type": "derived", "type_params": {"expr": "circular", "metrics": [{"name": "circular"}]}}]$$::jsonb,
  'saved_queries', $$[
    {"name": "monthly", "query_params": {"metrics": ["takings"], "group_by": ["TimeDimension('metric_time', 'month')"],
     "where": {"where_filters": [{"where_sql_template": "{{ Dimension('ride__mode') }} <> 'bus'"},
       {"where_sql_template": "{{ Entity('rider') }} between 1 and 9 and {{ Entity('ride') }} not in (7, 8)"}]}}},
    {"name": "odd", "query_params": {"metrics": ["takings"],
     "where": {"where_filters": [{"where_sql_template": "length({{ Dimension('ride__mode') }}) = 3"}]}}}]$$::jsonb) AS body;

CREATE FUNCTION imported(beside jsonb DEFAULT '{}') RETURNS jsonb LANGUAGE sql AS $$
  SELECT dst_import(beside || jsonb_build_object('target/semantic_manifest.json', body::text), 'transit') FROM manifest
$$;
CREATE TABLE project AS SELECT imported() AS files;
SELECT is_empty('SELECT FROM dst.lens', 'an import stores nothing');
SELECT count(*) AS changes FROM project, dst_apply(files) \gset

-- Names and meanings
SELECT is(figures(metrics, groups), wanted, says) FROM (VALUES
  ('takings trips delays middle', '', '310 5 2 20', 'each kind of aggregate'),
  ('takings', 'time', '2024-01-05 30; 2024-01-31 40; 2024-03-10 80; 2024-03-11 160', 'time is by its grain'),
  ('takings', 'time:timetable', 'spring 240; winter 70', 'a custom granularity'),
  ('takings', 'ride.mode', '- 160; bus 50; tram 100', 'a quoted column'),
  ('takings', 'ride.band', 'fare 240; low fare 70', 'names in a subquery, a string and a comment are left alone'),
    ('takings', 'ride.operator', 'city 310', 'a constant'),
  ('takings', 'rider.town', '- 160; Oulu 30; Pori 120', 'a row with no parent is in the NULL group'),
  ('takings newcomers', 'rider', '1 30 1; 2 120 1; 3 - 1; 9 160 -', 'a key is each model''s own, and no rows is NULL'),
  ('takings', 'origin.zone destination.zone', 'inner inner 80; inner outer 50; outer inner 180', 'two keys to one model'),
  ('takings', 'rider.tier', '- 160; basic 40; gold 110', 'a version is that of the row''s own time'),
  ('pori_takings loyal_takings tram_share', '', '120 150 0.4', 'filters of a metric, on a metric and of an input'),
  ('whole_trips', '', '1', 'whole numbers divide as in SQL'),
  ('filled', 'time:month', '2024-01-01 3; 2024-02-01 0; 2024-03-01 2; 2024-04-01 0', 'the spine gives every bucket'),
  ('month_before', 'time:month', '2024-02-01 70; 2024-04-01 240', 'an offset has rows past the data'),
  ('hoard', 'time:month', '2024-01-01 70; 2024-02-01 70; 2024-03-01 310; 2024-04-01 310', 'so has a cumulative metric'),
  ('buses seen', 'time:month', '2024-01-01 6 13; 2024-02-01 9 9', 'a snapshot is not carried forward'),
  ('uptake', 'rider.town', 'Oulu 0.5; Pori -', 'a conversion counts within its window'),
  ('newer_takings', '', '620', 'the newer form of a simple metric'),
  ('', 'rider.town', 'Oulu; Pori', 'values with no metric')) AS each (metrics, groups, wanted, says);
SELECT is(figures('recent_travellers', 'time:day', '[["time", "during", "2024-02-03/2024-02-04"]]'),
  '2024-02-03 2; 2024-02-04 1', 'a window reaches back before the period');
SELECT is(figures('newer_hoard', 'time:day', '[["time", "during", "2024-01-30/2024-02-01"]]'),
  '2024-01-30 60; 2024-01-31 140', 'the newer form of a cumulative one');
SELECT is(figures('buses', '', '[["depot", "=", 2]]'), '7', 'a snapshot is picked after the filters');
SELECT alike(figures('takings', 'time:hour'), 'declined: %recorded by day%', 'a time tells nothing below its grain');
SELECT alike(figures('takings', 'fare'), 'declined: %', 'a column that only SQL reads is no dimension');
SELECT alike(figures('hoard', 'time:day rider.tier'), 'declined: %depends on the time%', 'a moved figure has no one version');

SELECT alike(figures('hoard', '', '[["time", "during", "2024-03-01/2024-03-10"]]'), 'declined: %total of all time%',
  'a request that dbt would total by its period alone');
SELECT is(figures('hoard', '', '[["rider.joined_on", "<", "2024-01-10"]]'), '30', 'but another time is a plain filter');
SELECT is(asked('hoard on 10 March 2024'), '150', 'and a question gives it at the period''s end');
SELECT alike(dst_ask('takings by tier', 'transit') ->> 'answer', '%Each ride has the pass that held at its taken at.%',
  'an answer says which version it took');
SELECT is(asked('how many riders have the tier gold'), '1');
SELECT alike(asked('how many riders currently have the tier gold'), 'declined: %', 'which need not be the current one');
SELECT is(asked('how many passes currently have the tier gold'), '2');
SELECT is(asked('how many passes currently have the tier basic'), '0', 'a version that has ended is not current');
SELECT is(asked('fare income by month last year'), '2024-01-01 70; 2024-02-01 -; 2024-03-01 240', 'English needs no edit');
SELECT is(asked('average monthly takings last year'), '103.333', 'a month with no rows is blank, but counts in an average');
SELECT is(asked('trips by vehicle'), '- 1; bus 2; tram 2', 'a label names a dimension');
SELECT is(asked('takings by timetable'), 'spring 240; winter 70', 'and a custom granularity is a word');
SELECT unalike(dst_ask('what can I ask', 'transit') ->> 'answer', '%spine%', 'the spine is not offered');

-- What is left out
SELECT set_eq('SELECT name FROM dst.metric', string_to_array(
  'takings trips delays middle newcomers buses seen filled pori_takings loyal_takings tram_share whole_trips '
  'month_before hoard recent_travellers uptake newer_takings newer_hoard', ' '),
  'what cannot be carried over is left out with all that needs it, and inputs are not offered');
SELECT is_empty($$SELECT FROM dst.dimension WHERE name IN ('rank', 'age')$$, 'so is SQL that a join could change');
SELECT is((SELECT kind FROM dst.metric WHERE name = 'uptake'), 'conversion', 'the view has each kind');
SELECT results_eq($$SELECT verdict::text FROM dst_test('transit')$$, ARRAY['correct'], 'a saved query is a case');
SELECT is(outcome(dst_query((SELECT question FROM dst_test('transit'))::jsonb)::jsonb), '2024-01-01 20; 2024-03-01 80',
  'whose <> drops NULL, as SQL''s does');

-- Importing again
SELECT is(imported(), (SELECT files FROM project), 'the same manifest changes nothing');
CREATE FUNCTION edit(path text, old text, new text) RETURNS void LANGUAGE sql AS $$
  UPDATE project SET files = files || jsonb_build_object(path, replace(files ->> path, old, new))
$$;
SELECT edit('semantic/entities/ride.yaml', E'\nmetrics:\n', E'\nmetrics:\n  - {name: dearest, agg: max, expr: ride.fare}\n'),
       edit('semantic/entities/ride.yaml', 'label: Fare income', 'label: Fare income, aliases: [farebox]'),
              edit('semantic/entities/head_count.yaml', 'known_as:', E'primary_key: [depot, counted_on]\nknown_as:'),
       edit('semantic/entities/ride.yaml', 'internal: [id, rider_id, from_stop, to_stop, fare,', 'internal: [id, rider_id, from_stop, to_stop,'),
       edit('semantic/relationships/ride__rider.yaml', 'count_once', 'decline'),
       edit('lenses/transit/lens.yaml', 'timezone:', E'access: {allow: [{group: everyone}]}\ntimezone:') \gset
UPDATE project SET files = files || jsonb_build_object(
  'lenses/transit/definitions/dear.md', E'---\nterm: dear\nabout: ride\nsql: ride.fare > 50\n---\nOver fifty.');
SELECT count(*) AS changes FROM project, dst_apply(files) \gset
SELECT is(imported(), (SELECT dst_export('transit')), 'nor does it after edits');
SELECT alike(imported(files || jsonb_build_object(path, replace(files ->> path, 'internal: [id, ', 'internal: [Mode, ID, '))) ->> path,
  '%internal: [Mode, ID, %', 'a column stays internal though a dimension has its name, and in any letter case')
FROM project, (VALUES ('semantic/entities/ride.yaml')) AS entity (path);
UPDATE manifest SET body = jsonb_set(body, '{semantic_models,0,name}', '"journeys"') #- '{metrics,16}' #- '{metrics,15}';
UPDATE manifest SET body = jsonb_set(body #- '{metrics,2}',  '{semantic_models,0,measures,0,expr}', '"fare + 1"');
SELECT is(imported((SELECT files FROM project)), imported(), 'an earlier project may be given, or is the stored one');
SELECT is(imported((SELECT jsonb_object_agg(start || replace(key, '/', slash), value) FROM project, jsonb_each(files || notes))),
          imported() || notes, 'however its paths are written: ' || start)
FROM (VALUES ('./', '/'), ('.\', '\')) AS styles (start, slash), jsonb_build_object('lenses/transit/queries.yaml', '{}') AS notes;
SELECT throws_like($$SELECT imported('{"a/b.yaml": "", "./a/b.yaml": ""}')$$, '%"a/b.yaml" twice', 'but each only once');
SELECT count(*) AS changes FROM dst_apply(imported()) \gset
SELECT is(asked('farebox of dear rides'), '242', 'a metric of a renamed model follows dbt, and keeps its alias; a term stays');
SELECT is(figures('dearest'), '160', 'so does a metric that was added');
SELECT alike(figures('middle'), 'declined: %', 'one that dbt dropped goes');
CREATE ROLE commuter;
SET ROLE commuter;
SELECT ok(dst.may_use('transit'), 'and access stays');
RESET ROLE;
SELECT throws_like($$SELECT imported('{"semantic/entities/ride.yaml": "name: mine"}')$$, '%which was not imported',
  'a file written by hand is never replaced');
SELECT throws_like($$SELECT imported('{"lenses/transit/lens.yaml": "name: buses"}')$$, '%lens.yaml does not have that name',
  'nor is another lens taken for this one');
SELECT is(dst_import(jsonb_build_object('m.json', body::text, 'old/lens.yaml', 'name: 2024'), '2024') ? 'lenses/2024/lens.yaml', false,
  'a lens whose name is a number is found') FROM manifest;
SELECT throws_like(format('SELECT imported(files || %L) FROM project', jsonb_build_object(path, body)),
  'cannot import over ' || path || ': ' || problem, 'nor is a part of one lost for its shape: ' || body) FROM (VALUES
  ('semantic/entities/ride.yaml', '{imported: {model: journeys}, dimensions: [day, {label: x}]}', '"dimensions" must be a list of maps%'),
  ('semantic/entities/ride.yaml', '{imported: {model: journeys}, metrics: {name: mine}}', '"metrics" must be a list of maps%'),
  ('semantic/relationships/ride__rider.yaml', '[ride, rider]', 'the file must be a map'),
  ('lenses/transit/evals/cases.yaml', '{question: mine}', 'the file must be a list')) AS each (path, body, problem);

SELECT throws_like($$SELECT dst_import(jsonb_build_object('m.json', replace(body::text, '"name": "trips", "type"', '"name": "dearest", "type"')),
  'transit') FROM manifest$$, '%"dearest" over the one that was written by hand%', 'nor is a metric');
SELECT throws_like($$SELECT dst_import(jsonb_build_object('m.json', replace(body::text, '"alias": "fleet"', '"alias": "gone"')),
  'transit') FROM manifest$$, '%"fleet" again%does not exist', 'a missing table does not take its file away');
SELECT throws_like($$SELECT dst_import(files || jsonb_build_object('m.json', body::text), 'other') FROM manifest, project$$,
  '%another lens''s import', 'nor does another project');

-- The promises of any lens
UPDATE project SET files = imported();
SELECT edit('lenses/transit/lens.yaml', 'entities: "*"', 'entities: ["*", {name: ride, metrics: [takings, filled]}]') \gset
SELECT count(*) AS changes FROM project, dst_apply(files - 'lenses/transit/evals/cases.yaml') \gset
SELECT alike(figures('hoard'), 'refused: %', 'an imported metric can be left out');
SELECT alike(figures('takings', '', '[["rider.town", "=", "Pori"]]'), 'refused: %', 'and cannot be rebuilt');
SELECT is(figures('takings filled', '', '[["rider.town", "=", "Oulu"]]'), '32 2', 'while the others answer');

-- Files that are no manifest
SELECT throws_ok(format($$SELECT dst_import(jsonb_build_object('semantic_manifest.json', %L), 'x')$$, body), '22023',
  'invalid semantic manifest: ' || problem, problem) FROM (VALUES
  ('semantic_models: []', 'it is not JSON'), ('[]', 'it has no list "semantic_models"'),
  ('{"nodes": {}, "semantic_models": {}}', 'this is dbt''s manifest.json'),
  ('{"semantic_models": [{"name": "a"}, {"name": "A"}]}', 'two semantic models are named "a"'),
  ('{"semantic_models": []}', 'it has no semantic model'), ('{"semantic_models": [{}]}', 'something in it has no "name"'),
  ('{"semantic_models": [{"name": "a", "measures": 3}]}', '"measures" must be a list')) AS each (body, problem);
SELECT throws_ok($$SELECT dst_import('{}', 'x')$$, '22023', 'the files hold no semantic_manifest.json');
SELECT throws_like($$SELECT dst_import(jsonb_build_object('m.json', body::text), '../x') FROM manifest$$, 'invalid lens name%');
SELECT throws_like($$SELECT dst_import(jsonb_build_object('m.json', replace(body::text, '"public"', '"other"')), 'x') FROM manifest$$,
  'no semantic model can be imported', 'a project that is not built');
SELECT is(dst_import(jsonb_build_object('m.json', U&'\FEFF' || replace(jsonb_pretty(body), E'\n', E'\r\n')), 'x'),
          dst_import(jsonb_build_object('m.json', body::text), 'x'), 'a byte-order mark and CRLF change nothing')
FROM manifest;
UPDATE manifest SET body = jsonb_set(body, '{semantic_models,4,node_relation,database}', '"archive"');
UPDATE manifest SET body = replace(body::text, '"prod"', to_json(current_database())::text)::jsonb;
SELECT ok(files ? 'semantic/entities/ride.yaml' AND NOT files ? 'semantic/entities/head_count.yaml',
  'of several databases, only this one''s tables are taken')
FROM manifest, dst_import(jsonb_build_object('m.json', body::text), 'x') AS files;
ALTER TABLE rides ADD mode text;
SELECT unalike(dst_import(jsonb_build_object('m.json', body::text), 'x') ->> 'semantic/entities/ride.yaml', '%Vehicle%',
  'a column is not taken for its namesake in another case') FROM manifest;

SELECT * FROM finish();
ROLLBACK;
