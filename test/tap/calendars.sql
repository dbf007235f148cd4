-- Periods in words follow the lens's calendar, and a calendar table is read as the caller.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();
SET client_min_messages = error;

-- One visit a day, so that a count is a period's length.
CREATE TABLE visit AS
  SELECT day::date FROM generate_series(date '2022-01-01', '2026-06-30', '1 day') AS day;
CREATE TABLE retail_day (day date PRIMARY KEY, year_start date, quarter_start date);
INSERT INTO retail_day
  SELECT first + n, first, first + 91 * least(n / 91, 3)
  FROM (VALUES (date '2023-01-29', 53), ('2024-02-04', 52), ('2025-02-02', 52)) AS year (first, weeks),
       generate_series(0, 7 * weeks - 1) AS n;

SELECT count(*) FROM dst_apply(jsonb_build_object(
  'semantic/entities/visit.yaml',
  '{name: visit, source: {table: visit}, default_time_field: day, fields: [{name: day}]}',
  'semantic/entities/retail_day.yaml', '{name: retail_day, source: {table: retail_day}}',
  'lenses/plain/lens.yaml', '{name: plain, select: {entities: [visit]}}',
  'lenses/ruled/lens.yaml', '{name: ruled, select: {entities: [visit]},
     calendar: {fiscal_year_starts: Mar, week_starts: SUNDAY, periods: fiscal}}',
  'lenses/retail/lens.yaml', '{name: retail, select: {entities: [visit, retail_day]},
     access: {allow: [{group: everyone}]},
     calendar: {fiscal_year_named_by: start, table: {entity: retail_day, day: day,
       grains: {fiscal_year: year_start, fiscal_quarter: quarter_start}}}}'));

CREATE FUNCTION ask(question text, lens text, follows text = NULL) RETURNS jsonb LANGUAGE sql AS $$
  SELECT dst_ask(question, lens, '2025-06-18 12:00Z', follows)::jsonb
$$;
-- The first figure, or else the status.
CREATE FUNCTION visits(period text, lens text) RETURNS text LANGUAGE sql AS $$
  SELECT coalesce(r #>> '{rows,0,0}', r ->> 'status') FROM ask('how many visits ' || period, lens) AS r
$$;

SELECT is(visits(period, lens), expected, lens || ': ' || period) FROM (VALUES
  ('plain', 'last fiscal year', 'declined'),
  ('ruled', 'in FY24', '366'),
  ('ruled', 'last quarter', '92'),
  ('ruled', 'YTD', '110'),
  ('ruled', 'week to date', '4'),
  ('ruled', 'in Q1 2025', 'clarification'),
  ('retail', 'in FY2023', '371'),
  ('retail', 'in Q4 FY23', '98'),
  ('retail', 'last fiscal year', '364'),
  ('retail', 'FYTD', '137'),
  ('retail', 'in FY2022', 'declined'),
  ('retail', 'this fiscal year', 'declined')) AS fixture (lens, period, expected);
SELECT alike(ask('how many visits in FY2022', 'retail') ->> 'answer', '%calendar table%', 'a decline says why');

SELECT is(coalesce(r #>> '{rows,0,0}', r ->> 'status'), expected, format('a request to %L: %s', lens, condition))
FROM (VALUES
  ('plain', '["time", "during", "FY24"]', 'declined'),
  ('plain', '["time:fiscal_year", "=", "2024-01-01"]', 'declined'),
  ('ruled', '["time", "during", "FY24"]', '366'),
  ('ruled', '["time:fiscal_quarter", "=", "2024-03-01"]', '92'),
  ('retail', '["time", "during", "FY2023"]', '371'),
  ('retail', '["time:fiscal_year", "=", "2023-01-29"]', '371'),
  ('retail', '["time", "during", "FY2022"]', 'declined'),
  (NULL, '["time", "during", "this fiscal year"]', '365')) AS fixture (lens, condition, expected),
  dst_query(format('{"query": {"figures": [{"count": "visit"}], "where": [%s]}}', condition)::jsonb,
            lens, '2025-06-18 12:00Z') AS r;
SELECT is(ask('and the year before?', 'retail', ask('how many visits in FY24', 'retail') ->> 'reading') -> 'rows',
          '[[371]]', 'a follow-up steps through the table');

INSERT INTO retail_day VALUES ('2026-02-01', '2026-02-01', '2026-02-01');
SELECT is(visits('this fiscal year', 'retail'), '364', 'a year ends where the table starts the next');
DELETE FROM retail_day WHERE day = '2023-05-05';
SELECT is(visits('in FY2023', 'retail'), 'declined', 'a missing day spoils its year');
SELECT is(visits('in Q4 FY23', 'retail'), 'declined', 'whose quarters then have no numbers');
SELECT is(visits('in FY2024', 'retail'), '364', 'but no other year');

INSERT INTO dst.certified_answer (lens, question, sql, slots, sample_bindings) VALUES
  ('retail', 'footfall for {span}', 'SELECT count(*) FROM visit WHERE day >= {span.start} AND day < {span.end}',
   '{"span": {"type": "date_range"}}', '[{"span": "2024"}]');
SELECT is(ask('footfall for last fiscal quarter', lens) -> 'rows', '[[91]]', 'a template takes a tabled period')
  FROM unnest('{retail, NULL}'::text[]) AS lens;

CREATE FUNCTION table_reads(question text) RETURNS bigint LANGUAGE plpgsql AS $$
DECLARE
  before bigint := pg_stat_get_xact_numscans('retail_day'::regclass);
BEGIN
  PERFORM ask(question, 'retail');
  RETURN pg_stat_get_xact_numscans('retail_day'::regclass) - before;
END $$;
SELECT is(table_reads('how many visits last month'), 0::bigint, 'other words do not read the table');
SELECT is(table_reads('footfall for FY2010'), 2::bigint, 'an ask reads it once for each grain');

CREATE ROLE clerk;
GRANT SELECT ON visit TO clerk;
SET LOCAL ROLE clerk;
SELECT is(visits('last month', 'retail'), '31', 'a caller needs no grant on it for other periods');
SELECT alike(ask('how many visits in FY24', 'retail') ->> 'answer', '%permission denied%', 'but does for its own');
RESET ROLE;
GRANT SELECT ON retail_day TO clerk;
ALTER TABLE retail_day ENABLE ROW LEVEL SECURITY;
CREATE POLICY recent ON retail_day USING (day >= '2024-06-01');
SET LOCAL ROLE clerk;
SELECT is(visits('in FY24', 'retail'), 'declined', 'row security holds');
SELECT is(visits('last fiscal quarter', 'retail'), '91', 'and leaves what it shows');
RESET ROLE;

SELECT * FROM finish();
ROLLBACK;
