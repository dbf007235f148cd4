-- Metrics that do not add up, and times, on a lens's table.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = error;
\ir support/tables.sql
SELECT no_plan();

CREATE TABLE boat (id int PRIMARY KEY, flag char(4), hull uuid, draught real);
CREATE TABLE mark (boat_id int, colour text);
CREATE TABLE trip (id int PRIMARY KEY, boat_id int, left_at timestamptz, back_on date, catch int, spent interval);
CREATE TABLE berth (counted_on date, quay text, boats int);
CREATE TABLE fee (currency text, amount int);
INSERT INTO boat VALUES (1, 'FI', '00000000-0000-0000-0000-000000000001', 0.1), (2, 'SE', NULL, 1234567.9);
INSERT INTO mark VALUES (1, 'red'), (1, 'blue');
INSERT INTO trip VALUES
  (1, 1, '2024-01-31 23:30+09', '2024-02-01', 1, '1 hour'), (2, 1, '2024-02-01 00:30+09', '2024-02-04', 2, '2 hours'),
  (3, 2, '2024-02-04 12:00+09', '2024-03-01', 4, '4 hours'), (4, 2, '2024-03-10 12:00+09', NULL, 9, '8 hours');
INSERT INTO berth VALUES ('2024-01-06', 'east', 1), ('2024-01-07', 'east', 2), ('2024-01-07', 'west', 4), ('2024-02-05', 'east', 8);
INSERT INTO fee VALUES ('EUR', 1), ('JPY', 200);
SELECT FROM dst_apply(jsonb_build_object(
  'semantic/entities/boat.yaml', $$
{name: boat, source: {table: boat}, fields: [{name: id}], dimensions: [{name: flag}, {name: hull}, {name: draught}]}$$,
  'semantic/entities/mark.yaml', '{name: mark, source: {table: mark}, fields: [{name: boat_id}], dimensions: [{name: colour}]}',
  'semantic/entities/trip.yaml', $$
name: trip
source: {table: trip}
default_time_field: left_at
fields: [{name: id}, {name: boat_id}, {name: left_at}, {name: back_on}, {name: catch}, {name: spent}]
metrics:
  - {name: landed, agg: sum, expr: trip.catch}
  - {name: returns, agg: count, expr: trip.back_on, agg_time_field: back_on}
  - {name: usual, agg: avg, expr: trip.catch}
  - {name: middle, agg: median, expr: trip.catch}
  - {name: last_out, agg: max, expr: trip.left_at}
  - {name: at_sea, agg: sum, expr: trip.spent}
  - {name: so_far, type: cumulative, of: landed}
  - {name: before, type: offset, of: landed, by: 1 month}$$,
  'semantic/entities/berth.yaml', $$
{name: berth, source: {table: berth}, default_time_field: counted_on, fields: [{name: counted_on}, {name: boats}],
 dimensions: [{name: quay}], metrics: [{name: moored, agg: sum, expr: berth.boats, additivity: level}]}$$,
  'semantic/entities/fee.yaml', $$
{name: fee, source: {table: fee}, fields: [{name: amount}], dimensions: [{name: currency}], pinned_dimensions: [currency],
 metrics: [{name: dues, agg: sum, expr: fee.amount}]}$$,
  'semantic/relationships/trip__boat.yaml', '{left: trip, right: boat, on: trip.boat_id = boat.id, relationship: many_to_one}',
  'semantic/relationships/mark__boat.yaml', '{left: mark, right: boat, on: mark.boat_id = boat.id, relationship: many_to_one}',
  'lenses/port/lens.yaml', $$
{name: port, timezone: Asia/Tokyo, calendar: {week_starts: sunday}, select: {entities: [boat, mark, trip, berth, fee]}}$$));
SELECT FROM dst_create_table('port', 'port');
SET LOCAL timezone = 'America/New_York';
SET LOCAL datestyle = 'ISO, DMY';

SELECT is(read(query), expected, name) FROM (VALUES
  ('each metric has its own time, on the lens''s clock',
   $$SELECT date_trunc('month', time)::date, sum(landed), sum(returns) FROM port WHERE time >= '2024-01-01' GROUP BY 1$$,
   '2024-01-01,1,0; 2024-02-01,6,2; 2024-03-01,9,1'),
  ('an instant is read by the session''s', $$SELECT sum(landed) FROM port WHERE time < timestamptz '2024-02-01 05:00Z'$$, '1'),
  ('as is a date that SQL makes one', $$SELECT to_char(date_trunc('month', back_on) + interval '1 day', 'MM-DD HH24'), sum(landed)
                                       FROM port WHERE back_on < '2024-03-01' GROUP BY 1$$, '02-02 00,3'),
  ('a call that cannot name the zone', $$SELECT back_on::timestamptz::text, sum(landed) FROM port GROUP BY 1$$, '0A000'),
  ('the range of time is over all metrics', 'SELECT min(time)::date, max(time)::date FROM port', '2024-01-06,2024-03-10'),
  ('but not beside one with its own', 'SELECT max(time), sum(returns) FROM port', '0A000'),
  ('the aggregate that a metric is made of', 'SELECT avg(usual)::int, percentile_cont(0.5) WITHIN GROUP (ORDER BY middle) FROM port', '4,3'),
  ('but no other percentile', 'SELECT percentile_cont(0.9) WITHIN GROUP (ORDER BY middle) FROM port', '0A000'),
  ('metrics that are no numbers', $$SELECT max(last_out) = '2024-03-10 12:00+09', measure(at_sea) FROM port$$, 't,15:00:00'),
  ('an average is not 0 elsewhere', $$SELECT sum(CASE WHEN flag = 'FI' THEN usual ELSE 0 END) FROM port$$, '0A000'),
  ('dimensions of other types', $$SELECT flag || '.', right(hull, 1), draught, sum(landed) FROM port WHERE draught = 0.1 GROUP BY flag, hull, 3$$,
   'FI.,1,0.1,3'),
  ('a float keeps its digits', 'SELECT draught + 0, sum(landed) FROM port WHERE draught > 1 GROUP BY 1', '1234567.9,13'),
  ('a level is that of the period''s end', $$SELECT date_trunc('month', time)::date, sum(moored) FROM port GROUP BY 1$$,
   '2024-01-01,6; 2024-02-01,8'),
  ('of a limit inside a day too, if it has only days', $$SELECT sum(moored) FROM port WHERE time <= '2024-01-06 15:00'$$, '1'),
  ('and of the lens''s own week', $$SELECT (date_trunc('week', time + interval '1 day') + interval '-1 day')::date, sum(moored)
                                    FROM port GROUP BY 1$$, '2023-12-31,1; 2024-01-07,6; 2024-02-04,8'),
  ('not of another', $$SELECT date_trunc('week', time), sum(moored) FROM port GROUP BY 1$$, '0A000'),
  ('which a flow can have', $$SELECT date_trunc('week', time)::date, sum(landed) FROM port GROUP BY 1$$, '2024-01-29,7; 2024-03-04,9'),
  ('nor of any other cut of time', $$SELECT sum(moored) FROM port WHERE extract(dow FROM counted_on) = 6$$, '0A000'),
  ('a level adds up across places', 'SELECT sum(n) FROM (SELECT quay, sum(moored) AS n FROM port GROUP BY 1) q', '8'),
  ('but not across time', 'SELECT sum(sum(moored)) OVER () FROM port GROUP BY time', '0A000'),
  ('a cumulative metric reaches back before the period',
   $$SELECT date_trunc('month', time)::date, sum(so_far), sum(before) FROM port WHERE time >= '2024-02-01' AND time < '2024-04-01' GROUP BY 1$$,
   '2024-02-01,7,1; 2024-03-01,16,6'),
  ('and so takes whole days', $$SELECT sum(so_far) FROM port WHERE time >= '2024-02-01 10:00'$$, '0A000'),
  ('a row counts once for many linked rows', $$SELECT sum(landed) FROM port WHERE colour IN ('red', 'blue')$$, '3'),
  ('a filter speaks of the same linked row', $$SELECT sum(landed) FILTER (WHERE colour = 'red') FROM port WHERE colour = 'blue'$$, ''),
  ('a row with none can pass another choice', $$SELECT sum(landed) FROM port WHERE colour = 'red' OR flag = 'SE'$$, '16'),
  ('but is not tested for NULL', $$SELECT sum(landed) FROM port WHERE colour IS DISTINCT FROM 'red'$$, '0A000'),
  ('unless that is grouped by', $$SELECT colour, sum(landed) FROM port WHERE colour IS DISTINCT FROM 'red' GROUP BY 1$$, 'blue,3'),
  ('groups that overlap do not add up', 'SELECT sum(n) FROM (SELECT colour, sum(landed) AS n FROM port GROUP BY 1) c', '0A000'),
  ('nor do averages, through a CTE or a union',
   'WITH f AS MATERIALIZED (SELECT flag, sum(usual) AS n FROM port GROUP BY 1) SELECT sum(n) FROM (TABLE f UNION ALL TABLE f) u', '0A000'),
  ('nor under arithmetic', 'SELECT sum(n * 1.0 + 0) FROM (SELECT flag, nullif(sum(usual), 0) AS n FROM port GROUP BY 1) f', '0A000'),
  ('though they may be weighted', 'SELECT sum(n * w)::int FROM (SELECT flag, sum(usual) AS n, sum(returns) AS w FROM port GROUP BY 1) f', '10'),
  ('or each summed alone', 'SELECT flag, sum(n)::int FROM (SELECT flag, sum(usual) AS n FROM port GROUP BY 1) f GROUP BY 1',
   'FI,2; SE,7'),
  ('a pinned dimension is not added across', 'SELECT sum(dues) FROM port', 'YD001'),
  ('one of its values is served', $$SELECT sum(dues) FROM port WHERE currency = 'JPY'$$, '200'),
  ('nor is it added across afterwards', 'SELECT sum(sum(dues)) OVER () FROM port GROUP BY currency', 'YD001'),
  ('a dimension that a metric has no link to', 'SELECT quay, sum(landed) FROM port GROUP BY 1', 'YD003')
) AS t (name, query, expected);

SET LOCAL timezone = 'CET';
SELECT is(read($$SELECT extract(epoch FROM (back_on + 150)::timestamptz)::int % 86400 / 3600, sum(landed) FROM port
                 WHERE back_on < '2024-03-01' GROUP BY 1$$), '22,3', 'a zone that is also an abbreviation has its summer time');

SELECT * FROM finish();
ROLLBACK;
