-- Empty buckets, windows and levels, with figures worked out by hand, and the SQL that gives them.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TABLE rider (id int PRIMARY KEY, name text, town text);
CREATE TABLE ride (id int PRIMARY KEY, rider_id int REFERENCES rider, taken_on date, fare numeric, tip numeric);
CREATE TABLE pass (id int PRIMARY KEY, starts_on date, ends_on date);
INSERT INTO rider VALUES (1, 'Ada', 'Oulu'), (2, 'Bo', 'Oulu'), (3, 'Cy', 'Pori');
INSERT INTO ride VALUES (1, 1, '2024-01-10', 10, 1), (2, 2, '2024-01-31', 20, 2), (3, 1, '2024-02-29', 40, NULL),
  (4, 3, '2024-04-05', 80, 8), (5, 1, '2024-04-06', 160, 16), (6, 2, '2024-06-30', 320, 32);
INSERT INTO pass VALUES (1, '2024-01-15', NULL), (2, '2024-02-01', '2024-03-31'), (3, NULL, NULL);

SELECT count(*) FROM dst_apply(jsonb_build_object(
  'semantic/entities/rider.yaml', '{name: rider, source: {table: rider}, dimensions: [{name: name}, {name: town}]}',
  'semantic/entities/ride.yaml', $$
name: ride
source: {table: ride}
default_time_field: taken_on
fields: [{name: taken_on}, {name: fare}, {name: tip}, {name: rider_id}]
dimensions: [{name: is_weekend, expr: "extract(isodow FROM ride.taken_on) > 5"}]
metrics:
  - {name: takings, agg: sum, expr: ride.fare}
  - {name: tips, agg: sum, expr: ride.tip}
  - {name: travellers, agg: count_distinct, expr: ride.rider_id}
  - {name: regulars, type: cumulative, of: travellers, window: 3 months}
  - {name: takings_before, type: offset, of: takings, by: 1 month}
$$,
  'semantic/entities/pass.yaml', $$
name: pass
source: {table: pass}
fields: [{name: starts_on}, {name: ends_on}]
valid: {from: starts_on, to: ends_on}
metrics: [{name: holders, agg: count, additivity: level}]
$$,
  'semantic/relationships/ride_rider.yaml', '{left: ride, right: rider, on: ride.rider_id = rider.id}',
  'lenses/bus/lens.yaml', '{name: bus, select: {entities: ["*"]}}'));

CREATE FUNCTION ask(question text) RETURNS jsonb LANGUAGE sql AS $$
  SELECT dst_ask(question, 'bus', '2024-07-10 12:00Z')::jsonb
$$;
CREATE FUNCTION request(request jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT dst_query(request, 'bus', '2024-07-10 12:00Z')::jsonb
$$;
CREATE FUNCTION last_column(response jsonb) RETURNS jsonb LANGUAGE sql AS $$
  SELECT coalesce(jsonb_path_query_array(response, 'strict $.rows[*][last]', silent => true), response -> 'answer')
$$;

SELECT is(last_column(ask(question)), expected::jsonb, question) FROM (VALUES
  ('takings by month', '[30, 40, 0, 240, 0, 320]'),
  ('takings by month in 2024', '[30, 40, 0, 240, 0, 320]'),
  ('takings by month in Pori', '[0, 0, 0, 80, 0, 0]'),
  ('takings by month from March to May 2024', '[0, 240, 0]'),
  ('tips by month', '[3, null, 0, 24, 0, 32]'),
  ('average fare by month', '[15, 40, null, 120, null, 320]'),
  ('average takings per month', '[105]'),
  ('cumulative takings by month', '[30, 70, 70, 310, 310, 630]'),
  ('cumulative travellers by month', '[2, 2, 2, 3, 3, 3]'),
  ('regulars by month from April to June 2024', '[2, 2, 3]'),
  ('takings before by month from January to March 2024', '[null, 30, 40]'),
  ('takings before in March 2024', '[40]'),
  ('holders by month', '[1, 2, 1, 1, 1, 1, 1]'),
  ('holders in February 2024', '[2]')
) AS cases (question, expected);

SELECT is(last_column(ask('share of takings by month and town in January 2024')), '[1]',
          'a share beside a month is of that month');
SELECT is(ask('takings by month and town') ->> 'row_count', '5', 'a breakdown keeps to groups with rows');
SELECT is(last_column(request('{"metrics": ["takings"], "group_by": ["time:day"], "fill": true,
  "where": [["time", "during", "2024-04-04/2024-04-08"], ["time:day_of_week", "<=", 5]]}')),
  '[0, 80, 0]', 'a test of the day chooses among the empty buckets');
SELECT is(last_column(request('{"metrics": ["takings"], "group_by": ["time:day"], "fill": true,
  "where": [["time", "during", "2024-04-04/2024-04-08"], ["is_weekend", "=", true]]}')),
  '[160]', 'and so does a dimension of the day');
SELECT is(ask('holders in 2025') ->> 'reason', 'no_data', 'a level that lies ahead is not known');
SELECT is(ask('takings before') ->> 'status', 'declined', 'an offset needs something to be before');

SELECT is(regexp_count(ask(question) ->> 'sql', 'FROM public\.ride'), scans, question || ' reads the rides that often')
FROM (VALUES
  ('takings and tips by town', 1),
  ('takings by month', 1),
  ('share of takings by town', 1),
  ('cumulative takings by month', 1),
  ('takings in January 2024 vs February 2024', 1)
) AS cases (question, scans);
SELECT unalike(ask('takings by month') ->> 'sql', '%rider%', 'only the joins that are needed');
SELECT alike(ask('regulars by month from April to June 2024') ->> 'sql',
             '%ride.taken_on >= DATE ''2024-01-02'' AND ride.taken_on < DATE ''2024-07-01''%',
             'a window has constant bounds on the bare column');

INSERT INTO ride VALUES (7, 1, 'infinity', 1, 1);
SELECT is(ask('takings by month') ->> 'row_count', '7', 'an infinite date does not stretch a trend');
UPDATE ride SET taken_on = '1800-01-01' WHERE id = 7;
SELECT is(last_column(ask('takings by month')), '[1, 30, 40, 240, 320]',
          'nor does a stray one crowd out the buckets with rows');
SELECT alike(ask('takings by month') ->> 'answer', '%Periods with no rows are left out%', 'which is said');

SELECT * FROM finish();
ROLLBACK;
