-- Periods that the data covers in part, or not at all. Each case runs with and without indexes,
-- and on tables of many pages.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

CREATE TABLE trip (id int PRIMARY KEY, left_at timestamptz, fare int, port text, refunded_on date);
CREATE TABLE bag (trip_id int, kilos int);
CREATE TABLE letter (sent_on date);
CREATE TABLE ferry (name text PRIMARY KEY);
ALTER TABLE trip ADD ferry text;
INSERT INTO ferry VALUES ('Tern');
CREATE FUNCTION apply() RETURNS void LANGUAGE sql AS $$
  SELECT FROM dst_apply(jsonb_build_object(
    'semantic/entities/trip.yaml', '{name: trip, source: {table: trip}, default_time_field: left_at,
       fields: [{name: id}, {name: left_at}, {name: fare}, {name: refunded_on}, {name: ferry}], dimensions: [{name: port}],
       metrics: [{name: takings, agg: sum, expr: trip.fare},
                 {name: refunds, agg: count, expr: trip.refunded_on, agg_time_field: refunded_on}]}',
    'semantic/entities/bag.yaml', '{name: bag, source: {table: bag}, fields: [{name: trip_id}, {name: kilos}],
       metrics: [{name: freight, agg: sum, expr: bag.kilos}]}',
    'semantic/entities/letter.yaml', '{name: letter, source: {table: letter}, default_time_field: sent_on,
       fields: [{name: sent_on}], metrics: [{name: mail, agg: count}]}',
    'semantic/entities/ferry.yaml', '{name: ferry, source: {table: ferry}, fields: [{name: name}]}',
    'semantic/relationships/bag.yaml', '{left: bag, right: trip, on: bag.trip_id = trip.id, relationship: many_to_one}',
    'semantic/relationships/ferry.yaml', '{left: trip, right: ferry, on: trip.ferry = ferry.name, relationship: many_to_one}',
    'lenses/sea/lens.yaml', '{name: sea, timezone: Europe/Oslo, select: {entities: ["*"]}}'))
$$;
SET timezone = 'Europe/Oslo';

-- A trip, a bag and a letter on each day from 2023 up to today, 10 July 2024; then `damage`.
CREATE FUNCTION load(damage text) RETURNS void LANGUAGE plpgsql AS $$ BEGIN
  TRUNCATE trip, bag, letter;
  INSERT INTO trip SELECT n, date '2023-01-01' + n + time '09:30', 10, CASE WHEN n < 400 AND n % 2 = 0 THEN 'Bodo' ELSE 'Moss' END,
                          CASE WHEN n IN (3, 555) THEN date '2023-01-01' + n END, 'Tern'
    FROM generate_series(0, 556) AS n;
  INSERT INTO bag SELECT id, 5 FROM trip;
  INSERT INTO letter SELECT left_at FROM trip;
  EXECUTE damage;
END $$;
CREATE FUNCTION ask(question text) RETURNS jsonb LANGUAGE sql
  AS $$ SELECT dst_ask(question, 'sea', '2024-07-10 12:00')::jsonb $$;
-- The grade, and the sentences about the data.
CREATE FUNCTION said(question text) RETURNS text LANGUAGE sql AS $$
  SELECT concat_ws(' ', coalesce(r ->> 'confidence', r ->> 'reason', r ->> 'answer'),
                   (SELECT string_agg(m[1], ' ') FROM regexp_matches(r ->> 'answer', '((?:The|There is no) \w+ data [^.]*\.)', 'g') AS m))
  FROM ask(question) AS r
$$;

CREATE TABLE damage (name text, sql text);
INSERT INTO damage VALUES
  ('none', ''),
  ('stopped', $$DELETE FROM trip WHERE left_at >= '2024-06-13'$$),
  ('stray', $$DELETE FROM trip WHERE left_at >= '2024-06-13'; INSERT INTO trip VALUES (-1, '2204-01-01', 1), (-2, 'infinity', 1)$$),
  ('late start', $$DELETE FROM trip WHERE left_at < '2024-05-20'$$),
  ('no April', $$DELETE FROM trip WHERE left_at >= '2024-04-01' AND left_at < '2024-05-01'$$),
  ('hole', $$DELETE FROM trip WHERE left_at >= '2024-06-08' AND left_at < '2024-06-22'$$),
  ('no Sundays', $$DELETE FROM trip WHERE extract(isodow FROM left_at) = 7$$),
  ('monthly', $$DELETE FROM trip WHERE extract(day FROM left_at) > 1$$),
  ('bags stopped', $$DELETE FROM bag WHERE trip_id > 528$$),
  ('mail stopped', $$DELETE FROM letter WHERE sent_on > '2024-05-12'$$),
  ('stopped yesterday', $$DELETE FROM trip WHERE left_at >= '2024-07-10'$$);

\set ends 'The trip data ends on 2024-06-12.'
\set stray 'The trip data ends on 2024-06-12, apart from rows dated 2204-01-01 or later.'
\set april 'There is no trip data at all from 2024-04-01 to 2024-04-30.'
\set hole 'There is no trip data at all from 2024-06-08 to 2024-06-21.'
CREATE TABLE expected (damage text, question text, said text);
INSERT INTO expected VALUES
  ('none', 'takings in June vs May', 'verified'),
  ('none', 'takings last month', 'verified'),
  ('none', 'monthly takings', 'verified'),
  ('none', 'takings this month vs last month', 'verified The trip data ends on 2024-07-10.'),
  ('none', 'month over month takings', 'verified The trip data ends on 2024-07-10.'),
  ('none', 'how many trips from Bodo in June', 'verified'),
  ('none', 'monthly takings from Bodo in 2023', 'verified'),
  ('none', 'refunds in April', 'verified'),
  ('stopped', 'takings in June vs May', 'partial ' || :'ends'),
  ('stopped', 'takings by port in June vs May', 'partial ' || :'ends'),
  ('stopped', 'month over month takings', 'partial ' || :'ends'),
  ('stopped', 'which month had the biggest drop in takings', 'partial ' || :'ends'),
  ('stopped', 'monthly takings', 'verified ' || :'ends'),
  ('stopped', 'takings last month', 'verified ' || :'ends'),
  ('stopped', 'takings by port last month', 'verified ' || :'ends'),
  ('stopped', 'takings in May', 'verified'),
  ('stopped', 'takings in 2024 vs 2023', 'verified ' || :'ends'),
  ('stopped', 'takings in July vs June', 'no_data'),
  ('stopped', 'the two months', 'verified ' || :'ends'),
  ('stopped', 'the swing', 'verified ' || :'ends'),
  ('stray', 'takings in June vs May', 'partial ' || :'stray'),
  ('stray', 'month over month takings', 'partial ' || :'stray'),
  ('stray', 'takings last month', 'verified ' || :'stray'),
  ('stray', 'how many trips yesterday', 'partial There is no trip data at all on 2024-07-09. ' || :'stray'),
  ('late start', 'takings in June vs May', 'partial The trip data starts on 2024-05-20.'),
  ('late start', 'takings from 2024-05-17 to 2024-05-20', 'verified The trip data starts on 2024-05-20.'),
  ('stopped yesterday', 'takings yesterday', 'verified The trip data ends on 2024-07-09 at 09:30.'),
  ('late start', 'month over month takings in June', 'partial The trip data starts on 2024-05-20.'),
  ('no April', 'how many trips in April', 'partial ' || :'april'),
  ('no April', 'takings by port in April', 'partial ' || :'april'),
  ('no April', 'takings in May vs April', 'partial ' || :'april'),
  ('no April', 'takings and mail in April', 'partial ' || :'april'),
  ('no April', 'monthly takings', 'partial ' || :'april'),
  ('no April', 'month over month takings in May', 'partial ' || :'april'),
  ('no April', 'which month had the fewest trips', 'partial ' || :'april' || ' The trip data ends on 2024-07-10.'),
  ('no April', 'ferries with no trips in April', 'partial ' || :'april'),
  ('no April', 'takings in Q2 vs Q1', 'partial ' || :'april'),
  ('no April', 'takings in May vs March', 'verified'),
  ('no April', 'mail in April', 'verified'),
  ('hole', 'takings in June vs May', 'partial ' || :'hole'),
  ('hole', 'daily takings in June', 'partial ' || :'hole'),
  ('hole', 'weekly takings in Q2', 'partial ' || :'hole'),
  ('no Sundays', 'daily takings in June', 'verified'),
  ('no Sundays', 'takings in June vs May', 'verified'),
  ('no Sundays', 'how many trips on 2024-06-09', 'partial There is no trip data at all on 2024-06-09.'),
  ('monthly', 'takings in May vs April', 'verified'),
  ('monthly', 'daily takings in Q1', 'verified'),
  ('bags stopped', 'freight in June vs May', 'partial The bag data ends on 2024-06-12.'),
  ('bags stopped', 'takings in June vs May', 'verified'),
  ('mail stopped', 'takings and mail in May', 'verified The letter data ends on 2024-05-12.'),
  ('mail stopped', 'takings and mail in June',
   'partial There is no letter data at all from 2024-06-01 to 2024-06-30. The letter data ends on 2024-05-12.'),
  ('stopped yesterday', 'takings on 2024-07-09 vs 2024-07-08', 'verified The trip data ends on 2024-07-09 at 09:30.');

CREATE FUNCTION cases(label text) RETURNS SETOF text LANGUAGE plpgsql AS $$
DECLARE one damage;
BEGIN
  PERFORM apply();
  FOR one IN TABLE damage LOOP
    PERFORM load(one.sql);
    RETURN QUERY SELECT is(said(question), said, concat_ws(': ', label, damage, question))
                 FROM expected WHERE damage = one.name;
  END LOOP;
END $$;

SELECT load(''), apply();
SELECT count(*) FROM dst_probe();
INSERT INTO dst.certified_answer (lens, question, sql) VALUES
  ('sea', 'the two months', $$SELECT sum(fare) FILTER (WHERE left_at >= '2024-06-01' AND left_at < '2024-07-01') AS june,
     sum(fare) FILTER (WHERE left_at >= '2024-05-01' AND left_at < '2024-06-01') AS may FROM trip$$),
  ('sea', 'the swing', $$SELECT sum(fare) - lag(sum(fare)) OVER (ORDER BY date_trunc('month', left_at)) AS swing
     FROM trip GROUP BY date_trunc('month', left_at)$$);
SELECT cases('scanned');

SELECT load('');
CREATE FUNCTION scans(question text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE before bigint = pg_stat_get_xact_numscans('trip'::regclass);
BEGIN
  PERFORM ask(question);
  RETURN pg_stat_get_xact_numscans('trip'::regclass) - before;
END $$;
SELECT is(scans('takings by port last month'), 1::bigint, 'a period that the rows fill costs no second scan');
SELECT is(ask('takings by port last month') -> 'rows', '[["Moss", 300]]', 'and shows only its own columns');
INSERT INTO trip VALUES (-1, '2024-05-05', 7, 'Gap');
SELECT is(scans('ratio of takings to mail'), scans('takings divided by mail'),
  'a word of the grammar is not looked for in the data');
SELECT is(ask('takings for gap') -> 'rows', '[[7]]', 'unless the question has no other reading');

ALTER TABLE trip SET (fillfactor = 10), ADD padding text DEFAULT repeat('x', 800);
ALTER TABLE bag SET (fillfactor = 10), ADD padding text DEFAULT repeat('x', 800);
SELECT cases('glimpsed');

CREATE FUNCTION rows_scanned(question text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE before bigint = pg_stat_get_xact_tuples_returned('trip'::regclass);
BEGIN
  PERFORM ask(question);
  RETURN pg_stat_get_xact_tuples_returned('trip'::regclass) - before;
END $$;
ALTER TABLE trip RESET (fillfactor), DROP padding;
CREATE INDEX by_port ON trip (port);
CREATE FUNCTION crowd(sorted_by text) RETURNS void LANGUAGE sql AS $$
  SELECT load(format($q$INSERT INTO trip SELECT id + 1000 * n, left_at, fare, 'Moss' FROM trip, generate_series(1, 200) AS n ORDER BY %s;
                        ANALYZE trip$q$, sorted_by))
$$;
\set zero 'how many trips from Bodo in June'
SELECT crowd('left_at');
SELECT is(ask(:'zero') -> 'rows' || to_jsonb(said(:'zero')), '[[0], "verified"]', 'a zero in a large table is confirmed');
SELECT cmp_ok(rows_scanned(:'zero'), '<', 5000::bigint, 'from a few of its rows');
SELECT crowd('md5((id + 1000 * n)::text)');
SELECT cmp_ok(rows_scanned(:'zero'), '<', 50000::bigint, 'and from part of them, if they are in no order');
DELETE FROM trip WHERE left_at >= '2024-06-01' AND left_at < '2024-07-01';
SELECT is(said(:'zero'), 'partial There is no trip data at all from 2024-06-01 to 2024-06-30.', 'but not in a gap');
DROP INDEX by_port;

CREATE INDEX ON trip (left_at);
CREATE INDEX ON trip (refunded_on);
CREATE INDEX ON bag (trip_id);
CREATE INDEX ON letter (sent_on);
SELECT cases('indexed');

SELECT finish();
ROLLBACK;
