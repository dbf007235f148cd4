-- After a partial refresh: which lines are stale, and what a view over a gated table inherits.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TABLE tank (id int PRIMARY KEY, site text, litres int, read_on date, fresh boolean);
CREATE TABLE drain (tank_id int, spill int, cause text);
INSERT INTO tank VALUES (1, 'North', 50, '2024-01-31', true), (2, 'North', 40, '2024-02-01', false),
  (3, 'South', 30, '2024-01-01', true), (4, NULL, 20, '2024-02-29', NULL), (5, 'East', 10, '2024-03-01', true),
  (6, 'East', 5, '2024-04-01', true);
INSERT INTO drain VALUES (1, 1, 'rust'), (2, 2, 'frost'), (3, 4, 'frost');
CREATE VIEW every_tank AS SELECT id, litres FROM tank;
CREATE VIEW vat AS SELECT * FROM (TABLE every_tank) AS nested WHERE litres > 25;

CREATE FUNCTION apply(stale_rows text = 'mark', vat_keys text = '') RETURNS void LANGUAGE sql AS $$
  SELECT FROM dst_apply(jsonb_build_object(
    'semantic/entities/tank.yaml', format('{name: tank, source: {table: tank}, default_time_field: read_on,
       freshness: {feed: gauges, row_flag: fresh, stale_rows: %s},
       fields: [{name: id}, {name: litres}, {name: read_on}], dimensions: [{name: site}],
       metrics: [{name: volume, agg: sum, expr: tank.litres}]}', stale_rows),
    'semantic/entities/drain.yaml', '{name: drain, source: {table: drain}, fields: [{name: spill}, {name: tank_id}],
       dimensions: [{name: cause}], metrics: [{name: loss, agg: sum, expr: drain.spill}]}',
    'semantic/entities/vat.yaml', format('{name: vat, source: {table: vat}, primary_key: [id], fields: [{name: id}], %s}', vat_keys),
    'semantic/relationships/drain.yaml', '{left: drain, right: tank, on: drain.tank_id = tank.id, relationship: many_to_one}',
    'lenses/farm/lens.yaml', '{name: farm, select: {entities: ["*"]}}'))
$$;
CREATE FUNCTION refresh(status text) RETURNS void LANGUAGE sql AS $$
  SELECT dst_feed_report('gauges', jsonb_build_object('refresh', jsonb_build_object('status', status, 'at', now())))
$$;
CREATE FUNCTION ask(question text) RETURNS jsonb LANGUAGE sql AS $$ SELECT dst_ask(question, 'farm', '2024-06-01')::jsonb $$;
CREATE FUNCTION marked(question text) RETURNS text LANGUAGE sql AS $$
  SELECT CASE WHEN r #>> '{columns,-1}' = 'stale' THEN
    (SELECT string_agg(coalesce(line ->> 0, 'null'), ' ' ORDER BY line ->> 0)
     FROM jsonb_array_elements(r -> 'rows') AS line WHERE line -> -1 = 'true') ELSE r ->> 'answer' END
  FROM ask(question) AS r
$$;

SELECT apply(), refresh('ok');
SELECT count(*) FROM dst_probe();
SELECT dst_create_view('by_site', 'volume by site', 'farm');
SELECT is(ask('volume by site') -> 'columns', '["site", "volume"]', 'a whole refresh adds no column');
SELECT is(bool_or(stale), false, 'a declared stale column is false then')
  FROM dst_rows('volume by site', 'farm') AS answer(site text, volume bigint, stale boolean);

SELECT refresh('partial');
SELECT is(ask('volume by site') -> 'rows',
          '[["North", 90, true], ["South", 30, false], [null, 20, true], ["East", 15, false]]',
          'a breakdown keeps its figures, and marks the lines that hold a stale row');
SELECT is(marked(question), lines, question) FROM (VALUES
  ('top 2 sites by volume', 'North'),
  ('monthly volume', '2024-02-01'),
  ('month over month volume', '2024-02-01 2024-03-01'),
  ('share of volume by site', 'North null'),
  ('volume by site in January vs February', 'North null'),
  ('volume and loss by site', 'North null'),
  ('loss by site', 'North'),
  ('volume by cause', 'frost'),
  ('sites with volume over 25', 'North'),
  ('average loss per tank by site', 'North')) AS fixture (question, lines);
SELECT is(ask('volume') -> 'rows', '[[155]]', 'a total has no lines to mark');
SELECT is(ask('volume by site in January') -> 'columns', '["site", "volume"]', 'nor has a breakdown of fresh rows');
SELECT alike(ask('top 2 sites by volume') ->> 'answer', '%North (stale) leads with 90, ahead of South (30)%',
             'the sentence marks the lines that it names');
SELECT is(ask('volume by site') #> '{chart,data,values,0}', '{"site": "North", "volume": 90, "stale": true}',
          'the chart holds the mark');
SELECT is(ask('volume by site') #>> '{chart,mark,type}', 'bar', 'and does not take it for a breakdown');
SELECT is(sum(volume), 155::numeric, 'a view keeps its columns') FROM by_site;
SELECT is(count(site), 3::bigint, 'and so does dst_rows for a list') FROM dst_rows('list sites', 'farm') AS answer(site text);
SELECT is(count(*) FILTER (WHERE stale), 2::bigint, 'dst_rows gives the mark where it is declared')
  FROM dst_rows('volume by site', 'farm') AS answer(site text, volume bigint, stale boolean);
SELECT is(stale, NULL, 'and NULL where it is not known') FROM dst_rows('volume', 'farm') AS answer(volume bigint, stale boolean);

-- A view over the gated table
SELECT alike(ask('how many vats') ->> 'answer', '%2 stale rows may be included%', 'a view inherits a partial refresh');
SELECT apply('hide');
SELECT is(ask('list vats') ->> 'status', 'data_blind', 'and lists nothing where stale rows must be hidden');
SELECT refresh('failed');
SELECT is(ask('how many vats') ->> 'status', 'data_blind', 'a failed one closes its gate');
SELECT is(ask('loss') ->> 'confidence', 'verified', 'but not that of another table');
SELECT dst_feed_report('vats', jsonb_build_object('generated_at', now())), apply('mark', 'freshness: {feed: vats}');
SELECT is(ask('how many vats') ->> 'confidence', 'verified', 'a view with a freshness of its own goes by that');
SELECT apply(), refresh('ok');
SELECT is(ask('how many vats') ->> 'confidence', 'verified', 'and one over fresh data answers');

SELECT finish();
ROLLBACK;
