-- dst_can_inform and dst_line_visible.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();

CREATE FUNCTION verdict(state jsonb) RETURNS text LANGUAGE sql AS $$
  SELECT CASE WHEN ok THEN 'yes: ' ELSE 'no: ' END || reason
  FROM dst_can_inform(state, '2025-03-10 12:00Z')
$$;

-- Each fixture adds its keys to a scan that is two hours old.
SELECT alike(verdict('{"generated_at": "2025-03-10T10:00:00"}' || keys::jsonb), expected, name)
FROM (VALUES
  ('fresh data', '{}', 'yes: data 2h old'),
  ('a mass failure', '{"data_quality": {"mass_failure": 1, "n_failed": 9, "total": 10}}', 'no: %unreliable%9/10%'),
  ('no mass failure', '{"data_quality": {"mass_failure": false, "n_failed": 1}}', 'yes: %'),
  ('a later failed run', '{"last_run": {"status": "Fail", "at": "2025-03-10T11:00Z"}}', 'no: the last run failed%'),
  ('a failure as old as the data', '{"last_run": {"status": "fail", "at": "2025-03-10T12:00+02"}}', 'no: the last run failed%'),
  ('a failure with no time', '{"last_run": {"status": "fail"}}', 'no: the last run failed%'),
  ('an old failure with newer data', '{"last_run": {"status": "fail", "at": "2025-03-10T09:59:59Z"}}', 'yes: %'),
  ('a failed refresh', '{"refresh": {"status": "failed", "reason": "HTTP 503"}}', 'no: %HTTP 503'),
  ('a partial refresh', '{"refresh": {"status": "partial", "at": "2025-03-10T11:00Z"}}', 'yes: data 1h old'),
  ('data at the age limit', '{"generated_at": "2025-03-09T12:00:00Z"}', 'yes: data 24h old'),
  ('data just past it', '{"generated_at": "2025-03-09T11:59:59Z"}', 'no: data is 24h old%'),
  ('data at the skew limit', '{"generated_at": "2025-03-10T12:06:00Z"}', 'yes: %'),
  ('data just past it', '{"generated_at": "2025-03-10T12:06:01Z"}', 'no: %clock skew'),
  ('"now" is no time', '{"generated_at": "now"}', 'no: no data time%'),
  ('nor is "infinity"', '{"generated_at": "infinity"}', 'no: no data time%'),
  ('sections of the wrong type', '{"refresh": "failed", "last_run": ["fail"], "data_quality": 1}', 'yes: %'),
  ('a number past any double', '{"rows": 1e5000}', 'yes: %')
) AS fixture (name, keys, expected);

SELECT alike(verdict(NULL), 'no: no data time%', 'a NULL state fails closed');
SELECT is((dst_can_inform(jsonb_build_object('generated_at', now()), at, hours)).ok, expected,
          format('now %L with max_hours %L', at, hours))
FROM (VALUES (now(), 0, true), (now(), 'Infinity'::float8, true), (now(), 'NaN', false),
             (now(), NULL, false), (NULL, 24, false), ('infinity', 24, false),
             ('4000-01-01 BC', 24, false)) AS fixture (at, hours, expected);

SET LOCAL TimeZone = 'Pacific/Kiritimati';
SET LOCAL DateStyle = 'SQL, DMY';
SELECT is(verdict('{"generated_at": "2025-03-10 10:00"}'), 'yes: data 2h old', 'no setting changes a verdict');

SELECT is(dst_line_visible(item::jsonb, run_ok, partial), expected,
          format('line %L, run ok %L, partial %L', item, run_ok, partial))
FROM (VALUES ('{"price_fresh": true}', true, true, true), ('{"price_fresh": "true"}', true, true, false),
             ('{}', true, true, false), ('{"price_fresh": false}', true, false, true),
             ('{"price_fresh": true}', false, false, false), ('{"price_fresh": true}', NULL, false, false),
             ('{"price_fresh": true}', true, NULL, false), (NULL, true, false, false),
             ('[true]', true, true, false)) AS fixture (item, run_ok, partial, expected);
SELECT ok(dst_line_visible('{"in_stock": true}', true, true, 'in_stock'), 'the flag can be named');

-- Arbitrary JSON, against the rules written out again in SQL.
CREATE FUNCTION pick(VARIADIC choices text[]) RETURNS text LANGUAGE sql AS $$
  SELECT choices[1 + floor(random() * cardinality(choices))]
$$;
CREATE FUNCTION any_json(depth int) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  object jsonb := '{}';
  key text;
BEGIN
  IF depth = 0 OR random() < 0.15 THEN
    RETURN pick('null', 'true', 'false', '0', '-1e400', '""', '"ok"', '"fail"', '"failed"', '"partial"',
                '"now"', '"\u0001é"', '[]', '[{}]', '"2025-03-10T11:00Z"', '"2025-03-10T10:00Z"',
                '"2025-03-10T09:00Z"', '"2025-03-01T00:00Z"', '"2026-01-01T00:00Z"', '"2025-02-30"');
  END IF;
  FOREACH key IN ARRAY CASE depth WHEN 2 THEN '{data_quality,last_run,refresh}'
                                  ELSE '{status,at,reason,mass_failure,total}' END::text[] LOOP
    IF random() < 0.6 THEN object := object || jsonb_build_object(key, any_json(depth - 1)); END IF;
  END LOOP;
  RETURN object || jsonb_build_object('generated_at', any_json(0), 'price_fresh', any_json(0));
END
$$;
CREATE FUNCTION as_time(value text) RETURNS timestamptz LANGUAGE sql AS $$
  SELECT CASE WHEN value LIKE '%T%Z' THEN value::timestamptz END
$$;
SELECT setseed(0.5);
CREATE TABLE sample AS SELECT any_json(2) AS state FROM generate_series(1, 5000);

SELECT is_empty($$
  SELECT state FROM sample, dst_can_inform(state, '2025-03-10 12:00Z') AS got,
    coalesce(CASE WHEN state #>> '{refresh,status}' IN ('ok', 'partial') THEN as_time(state #>> '{refresh,at}') END,
             as_time(state ->> 'generated_at')) AS data_at
  WHERE coalesce(got.reason, '') = '' OR got.ok IS DISTINCT FROM coalesce(
    coalesce(state #> '{data_quality,mass_failure}', 'null') IN ('null', 'false', '0', '""', '[]')
    AND (state #>> '{last_run,status}' IS DISTINCT FROM 'fail' OR as_time(state #>> '{last_run,at}') < data_at)
    AND state #>> '{refresh,status}' IS DISTINCT FROM 'failed'
    AND data_at BETWEEN '2025-03-09 12:00Z' AND '2025-03-10 12:06Z', false)
$$, 'on arbitrary JSON, dst_can_inform follows its rules');
SELECT cmp_ok(count(*) FILTER (WHERE (dst_can_inform(state, '2025-03-10 12:00Z')).ok)::int, '>', 100,
              'and the sample has states that pass') FROM sample;
SELECT is_empty($$
  SELECT state FROM sample
  WHERE dst_line_visible(state, true, true) IS DISTINCT FROM coalesce(state -> 'price_fresh' = 'true', false)
     OR dst_line_visible(state, false, false) IS NOT FALSE
$$, 'and so does dst_line_visible');

SELECT finish();
ROLLBACK;
