-- The keys that an import uses, written by hand, and the Python service's readings of a level.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SET LOCAL client_min_messages = warning;
SELECT no_plan();
\ir support/transit.sql

CREATE TABLE hours AS SELECT generate_series(timestamp '2024-01-05', '2024-01-06', '1 hour') AS hour;
CREATE TABLE labels (code text, colour text);
INSERT INTO labels VALUES ('a', 'red'), ('a', 'red'), ('a', 'blue'), ('b', 'red');
CREATE TABLE crews (depot int, counted_on date, chief text);
INSERT INTO crews VALUES (1, '2024-01-01', 'Ilta'), (1, '2024-01-15', 'Usva'), (2, '2024-01-01', 'Ilta');
CREATE TABLE grants (month text, amount int);
INSERT INTO grants VALUES ('2024-01', 1), ('2024-02', 2), ('2024-04', 4), ('', 8);

CREATE TABLE project AS SELECT jsonb_build_object(
  'semantic/entities/ride.yaml', $$
name: ride
source: {table: rides}
default_time_field: taken_at
fields: [{name: id}, {name: rider_id}, {name: from_stop}, {name: taken_at}, {name: fare}]
dimensions: [{name: mode}, {name: rider, expr: ride.rider_id, shared: true}]
metrics:
  - {name: takings, agg: sum, expr: ride.fare}
  - {name: trips, agg: count}
  - {name: blank_trips, agg: count, when_empty: blank}
  - {name: padded, agg: sum, expr: ride.fare, fill_nulls_with: -1, default_grain: month}
  - {name: spread, agg: count, join_to_timespine: true}
  - {name: low_median, agg: median, expr: ride.fare, discrete: true, filters: ride.id < 5}
  - {name: hidden, agg: sum, expr: ride.fare * 3, internal: true}
  - {name: shown, type: derived, expr: "{hidden} + 1"}
  - {name: fraction, type: derived, expr: "{trips} / 2"}
  - {name: whole, type: derived, expr: "{trips} / 2", integer_division: true}
  - {name: opening, type: cumulative, of: takings, along: spine}
  - {name: typical, type: cumulative, of: takings, along: spine, window: 2 days, period_agg: average}
  - {name: lately, type: cumulative, of: takings, along: spine, window: 10 hours}
  - {name: at_start, type: offset, of: buses_added, along: spine, to_start_of: month}
  - {name: oulu_load, type: ratio, numerator: trips, denominator: joiners, filters: "{rider.town} = 'Oulu'"}
  - {name: fridays, agg: count, filters: "{time:day_of_week} = 5"}
  - {name: big_spend, agg: count, filters: "{takings per rider} > 100"}
  - {name: converts, type: conversion, base: joiners, of: trips, same: [id = rider_id], calculation: count}
  - {name: quick_rate, type: conversion, base: joiners, of: trips, same: [rider], window: 2 weeks}$$,
  'semantic/entities/rider.yaml', $$
name: rider
source: {table: riders}
default_time_field: joined_on
fields: [{name: id}, {name: joined_on}]
dimensions: [{name: town}, {name: rider, expr: rider.id, shared: true}]
metrics: [{name: joiners, agg: count}]$$,
  'semantic/entities/stock.yaml', $$
name: stock
source: {table: fleet}
default_time_field: counted_on
partitioned_by: [counted_on]
fields: [{name: counted_on}, {name: buses}, {name: depot}]
metrics:
  - {name: buses_added, agg: sum, expr: stock.buses}
  - {name: first_count, agg: sum, expr: stock.buses, snapshot: {take: first, time: counted_on}}
  - {name: on_hand, agg: sum, expr: stock.buses, additivity: level}
  - {name: depots_open, agg: count_distinct, expr: stock.depot, additivity: level, window_reading: snapshot}
  - {name: depots_used, agg: count_distinct, expr: stock.depot, additivity: level, window_reading: any_in_window}
  - {name: cover, type: ratio, numerator: on_hand, denominator: trips, period_weight: days}
  - {name: weekly_cover, type: ratio, numerator: on_hand, denominator: trips, period_weight: weeks}$$,
  'semantic/entities/crew.yaml',
  '{name: crew, source: {table: crews}, partitioned_by: [counted_on], fields: [{name: depot}, {name: counted_on}], dimensions: [{name: chief}]}',
  'semantic/entities/subsidy.yaml', $$
name: subsidy
source: {table: grants}
default_time_field: month
fields: [{name: month}, {name: amount}]
metrics: [{name: aid, agg: sum, expr: subsidy.amount}]$$,
  'semantic/entities/label.yaml', '{name: label, source: {table: labels}, fields: [{name: code}], dimensions: [{name: colour}]}',
  'semantic/entities/spine.yaml', '{name: spine, source: {table: days}, fields: [{name: day}], default_time_field: day, internal: "*"}',
  'semantic/entities/clock.yaml', '{name: clock, source: {table: hours}, fields: [{name: hour}], internal: "*"}',
  'semantic/relationships/a.yaml', '{left: ride, right: rider, on: ride.rider_id = rider.id}',
  'semantic/relationships/b.yaml',
  '{left: ride, right: label, on: ride.from_stop = label.code, relationship: many_to_one, duplicates: count_once}',
  'semantic/relationships/c.yaml', '{left: stock, right: crew, on: stock.depot = crew.depot, relationship: many_to_one}',
  'lenses/transit/lens.yaml',
  '{name: transit, select: {entities: "*"}, calendar: {spines: {day: spine.day, hour: clock.hour}}}') AS files;
SELECT count(*) AS changes FROM project, dst_apply(files) \gset

SELECT is(figures(metrics, groups), wanted, says) FROM (VALUES
  ('joiners trips blank_trips padded', 'rider', '1 1 2 2 30; 2 1 2 2 120; 3 1 0 - -1; 9 0 1 1 160', 'a group with no rows'),
  ('padded', 'time', '2024-01-01 70; 2024-03-01 240', 'default_grain'),
  ('spread', 'time:month', '2024-01-01 3; 2024-02-01 -; 2024-03-01 2; 2024-04-01 -', 'join_to_timespine'),
  ('low_median shown fraction whole', '', '20 931 2.5 2', 'discrete, internal and integer_division'),
  ('opening', 'time:month', '2024-01-01 30; 2024-02-01 70; 2024-03-01 70; 2024-04-01 310', 'a bucket gives its first figure'),
  ('typical', 'time:month', '2024-01-01 33.333; 2024-02-01 40; 2024-03-01 160', 'or their average'),
  
  ('oulu_load fridays big_spend', '', '1 2 3', 'slots of a path, the time and a metric'),
  ('converts quick_rate', 'town', 'Oulu 2 1; Pori 2 1', 'conversions'),
  ('first_count', '', '12', 'the first snapshot'),
  ('buses_added', 'chief', '- 9; Ilta 12; Usva 6', 'a join matches the partition too'),
  ('takings', 'colour', 'blue 130; red 310', 'a row that meets duplicates counts once in each group'),
  ('', 'time:quarter', '2024-01-01; 2024-04-01', 'time alone is the spine''s')) AS each (metrics, groups, wanted, says);
SELECT is(figures('lately', 'time:hour', '[["time", ">=", "2024-01-05 17:00"], ["time", "<", "2024-01-05 19:00"]]'),
  '2024-01-05T17:00:00 30; 2024-01-05T18:00:00 20', 'a window of hours goes along the finer spine');
SELECT is(figures('at_start', 'time:day', '[["time", "during", "2024-01-31/2024-02-01"]]'),
  '2024-01-31 12; 2024-02-01 9', 'to_start_of');
SELECT alike(figures('lately', 'time:minute'), 'declined: %no time spine by minute%', 'and no spine is fine enough for minutes');
SELECT alike(figures('hidden'), 'declined: %', 'an internal metric cannot be asked for');

SELECT is(asked('depots open in January 2024'), '1', 'a level is its last snapshot');
SELECT is(asked('depots used in January 2024'), '2', 'any_in_window reads them all');
SELECT is(asked('depots used'), '1', 'but the last with no period');
SELECT is(figures('cover weekly_cover', '', '[["time", "during", "2024-01-01/2024-01-14"]]'), '84 12',
  'period_weight multiplies the level by the period''s length');
SELECT is(figures('cover', 'time:month', '[["time", "during", "2024-01-01/2024-01-31"]]'), '2024-01-01 62', 'or by its bucket''s');
SELECT alike(figures('cover'), 'declined: %length of a period%', 'and needs one');

SELECT is(asked('aid in Q1 2024'), '3', 'text is a month');
SELECT is(figures('aid', 'time:quarter'), '- 8; 2024-01-01 3; 2024-04-01 4', 'and blank text is none');
SELECT alike(asked(question), 'declined: %recorded by month%', question)
FROM unnest(ARRAY['aid by week', 'aid on 1 January 2024', 'aid from 1 January 2024 to 15 February 2024']) AS question;

CREATE FUNCTION edited(path text, old text, new text) RETURNS text LANGUAGE sql AS $$
  SELECT format('SELECT dst_apply(%L)', files || jsonb_build_object(path, replace(files ->> path, old, new))) FROM project
$$;
SELECT throws_like(edited('semantic/entities/ride.yaml', old, new), '%' || fault || '%', fault) FROM (VALUES
  ('{rider.town}', '{rider.twon}', 'rider.twon'),
  ('10 hours', '10 moons', 'cannot have "window" "moon"'),
  ('of: takings, along: spine}', 'of: shown, along: spine}', 'can add up only a simple metric'),
  ('same: [rider], ', '', '"metrics.same" is required'),
  ('base: joiners, of: trips, same: [rider]', 'base: on_hand, of: trips, same: [rider]', 'a simple metric of events'),
  ('denominator: joiners,', 'denominator: joiners, period_weight: days,', 'one of its operands must be a level'),
  ('"{hidden} + 1"', '"{hidden} + 1", fill_nulls_with: 0', 'only for a simple metric')) AS each (old, new, fault);
SELECT throws_like(edited('lenses/transit/lens.yaml', 'spines: {day: spine.day, hour: clock.hour}', ''),
  '%needs "calendar.spines"%', 'a metric along the spine needs one');
SELECT lives_ok(edited('semantic/relationships/b.yaml', ', duplicates: count_once', ''));
SELECT alike(figures('takings', 'colour'), 'declined: %', 'duplicates are declined by default');

SELECT * FROM finish();
ROLLBACK;
