-- Days are cut by the server's zone rules, and the same way in a filter as in a breakdown.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TABLE ping (at timestamptz, logged timestamp);
CREATE FUNCTION apply(zone text, own_zone text = 'UTC', dated_by text = 'at') RETURNS void LANGUAGE sql AS $$
  SELECT FROM dst_apply(jsonb_build_object(
    'semantic/entities/ping.yaml', format('{name: ping, source: {table: ping}, default_time_field: %s,
       fields: [{name: at}, {name: logged, timezone: %s}]}', dated_by, own_zone),
    'lenses/net/lens.yaml', format('{name: net, timezone: "%s", select: {entities: ["*"]}}', zone)))
$$;
-- One ping every quarter of an hour, on both clocks, whether or not that time was ever shown.
CREATE FUNCTION fill(day date) RETURNS void LANGUAGE sql AS $$
  DELETE FROM ping;
  INSERT INTO ping SELECT t AT TIME ZONE 'UTC', t
    FROM generate_series(day - interval '3 days', day + interval '3 days', '15 min') AS t;
$$;

CREATE FUNCTION today(zone text, at timestamptz) RETURNS text LANGUAGE sql AS $$
  SELECT apply(zone);
  SELECT substring(dst_explain('how many pings today', 'net', at) ->> 'reading' FROM '\d{4}-\d\d-\d\d');
$$;
SELECT is(today(zone, at), day, 'today in ' || zone) FROM (VALUES
  ('America/Mexico_City', timestamptz '2024-07-01 05:30Z', '2024-06-30'),
  ('Asia/Almaty', '2024-07-01 18:30Z', '2024-07-01'),
  ('Africa/Cairo', '2024-07-01 21:30Z', '2024-07-02'),
  ('America/Ciudad_Juarez', '2024-07-01 06:30Z', '2024-07-01'),
  ('europe/paris', '2024-07-01 22:30Z', '2024-07-02'),
  ('Etc/GMT+3', '2024-07-01 02:30Z', '2024-06-30')) AS fixture (zone, at, day);
SELECT throws_ok(format('SELECT apply(%L)', zone), '22023', NULL, zone || ' is no zone')
  FROM unnest('{UTC+3, Europe/Paris+1, Mars/Olympus, PST, localtime}'::text[]) AS zone;

SELECT apply('CET');
INSERT INTO ping VALUES ('2024-06-30 22:30Z');
SELECT is(dst_ask('how many pings on 2024-07-01', 'net')::jsonb -> 'rows', '[[1]]',
          'a zone that is also an abbreviation keeps its summer time');

SELECT apply('Europe/Paris');
DELETE FROM ping;
INSERT INTO ping VALUES ('2024-03-30 23:00Z', '2024-03-31 23:00');
CREATE FUNCTION lapse(unit text) RETURNS numeric RETURN (dst_query(format('{"query": {"figures": [{"maximum":
  {"duration": ["ping.at", "ping.logged"], "unit": "%s"}, "over": "ping"}]}}', unit)::jsonb, 'net')::jsonb #>> '{rows,0,0}')::numeric;
SELECT is(lapse('hour'), 24.0, 'hours are those that passed while the clocks went forward');
SELECT is(round(lapse('day') * 24), 25.0, 'and days are those of the clock');

CREATE FUNCTION disagreements(zone text, own_zone text, dated_by text, day date) RETURNS bigint
LANGUAGE sql AS $$
  SELECT apply(zone, own_zone, dated_by), fill(day);
  SELECT count(*) FILTER (WHERE dst_ask('how many pings on ' || (line ->> 0), 'net')::jsonb #> '{rows,0,0}'
                                IS DISTINCT FROM line -> 1) + (count(*) < 5)::int
  FROM jsonb_array_elements(dst_ask('pings by day', 'net')::jsonb -> 'rows') AS line;
$$;
SELECT is(disagreements(zone, own_zone, dated_by, day), 0::bigint, what) FROM (VALUES
  ('America/Havana', 'UTC', 'at', date '2023-11-05', 'clocks go back to midnight'),
  ('Atlantic/Azores', 'UTC', 'logged', '2023-10-29', 'and for a timestamp kept in UTC'),
  ('America/Havana', 'UTC', 'at', '2023-03-12', 'clocks skip midnight'),
  ('America/Santiago', 'UTC', 'at', '2023-04-02', 'clocks go back from midnight'),
  ('America/St_Johns', 'UTC', 'at', '2009-11-01', 'clocks go back across midnight'),
  ('Pacific/Apia', 'UTC', 'at', '2011-12-30', 'a whole day is skipped'),
  ('America/Havana', 'America/New_York', 'logged', '2023-11-05', 'both clocks go back'),
  ('America/Bogota', 'America/Havana', 'logged', '2023-03-12', 'the member''s clock skips the lens''s midnight'),
  ('Asia/Kolkata', 'America/Havana', 'logged', '2023-11-05', 'the member''s clock goes back at another hour'),
  ('America/St_Johns', 'Africa/Casablanca', 'logged', '2023-04-23', 'the zones are half an hour apart'),
  ('Europe/Paris', 'UTC', 'at', '2023-10-29', 'clocks change in the small hours')
) AS fixture (zone, own_zone, dated_by, day, what);

SELECT apply('America/Havana'), fill('2023-11-05');
SELECT alike(dst_ask('how many pings on 2023-11-05', 'net') ->> 'sql',
             $$%WHERE ping.at >= TIMESTAMPTZ '2023-11-05 04:00:00+00' AND ping.at < TIMESTAMP %$$,
             'the bare column is still compared with constants');
INSERT INTO dst.certified_answer (lens, question, sql, slots, sample_bindings) VALUES ('net', 'traffic {span}',
  'SELECT count(*) FROM ping WHERE at >= {span.start} AND at < {span.end} AND logged::date >= {span.start}',
  '{"span": {"type": "date_range"}}', '[{"span": "2023-Q3"}]');
SELECT is(dst_ask('traffic on 2023-11-05', 'net')::jsonb -> 'rows', '[[100]]', 'a template gets all 25 hours too');
SELECT is(dst_ask('traffic yesterday', 'net', '2023-11-05 04:30Z')::jsonb -> 'rows', '[[96]]', 'and its yesterday 24');

SELECT finish();
ROLLBACK;
