-- Money, intervals, arrays and blank text.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
SELECT no_plan();

CREATE DOMAIN toll AS money CHECK (VALUE >= 0::money);
CREATE TABLE ferry (id int PRIMARY KEY, name text);
CREATE TABLE crossing (
  id int PRIMARY KEY, ferry_id int, sailed_on date, fare money, levy toll, delay interval, remark text,
  cargo text[], axles int[], checks bool[]
);
INSERT INTO ferry VALUES (1, 'Aurora'), (2, 'Borea'), (3, 'Calma');
INSERT INTO crossing VALUES
  (1, 1, '2024-01-05', 10.5, 1, '10 minutes', 'calm', '{hay,"a \"b\", c",NULL,"NULL"}', '{{1,2},{3,4}}', '{t,f}'),
  (2, 1, '2024-02-05', 20, 2, '50 minutes', E' \t', '{}', '[0:0]={7}', NULL),
  (3, 2, '2024-02-06', 1219.5, 6, '2 hours', NULL, NULL, NULL, NULL);

SET LOCAL client_min_messages = warning;
SELECT count(*) AS applied FROM dst_apply(jsonb_build_object(
  'semantic/entities/ferry.yaml', '{name: ferry, source: {table: ferry}, fields: [{name: id}], dimensions: [{name: name}]}',
  'semantic/entities/crossing.yaml', $$
    name: crossing
    source: {table: crossing}
    default_time_field: sailed_on
    fields: [{name: id}, {name: ferry_id}, {name: sailed_on}, {name: fare}, {name: levy}, {name: delay},
             {name: remark}, {name: cargo}, {name: axles}, {name: checks}]
    metrics:
      - {name: takings, agg: sum, expr: crossing.fare}
      - {name: typical_ticket, agg: avg, expr: crossing.fare}
      - {name: duties, agg: sum, expr: crossing.levy}
      - {name: burden, type: ratio, numerator: duties, denominator: takings}
      - {name: proceeds, type: derived, expr: "{takings} - coalesce({duties}, 0)"}
      - {name: surplus, type: derived, expr: "{proceeds} - coalesce({duties}, 0::money)"}
      - {name: waiting, agg: sum, expr: crossing.delay}
      - {name: silences, agg: count, filters: crossing.remark IS NULL}$$,
  'semantic/relationships/link.yaml', '{left: crossing, right: ferry, on: crossing.ferry_id = ferry.id}',
  'lenses/sea/lens.yaml', '{name: sea, select: {entities: ["*"]}}',
  'lenses/quiet/lens.yaml', '{name: quiet, select: {entities: [{name: crossing, metrics: [takings]}]}}')) \gset

CREATE FUNCTION rows_of(question text) RETURNS jsonb LANGUAGE sql
RETURN (SELECT coalesce(response->'rows', response->'answer')::jsonb
        FROM dst_ask(question, 'sea', '2024-06-15') AS response);

SELECT is(rows_of(question), expected::jsonb, name) FROM (VALUES
  ('takings', '[[1250]]', 'a sum of money'),
  ('average levy', '[[3]]', 'the average of a domain over money'),
  ('median fare', '[[20]]', 'its median'),
  ('typical ticket for ferry Aurora', '[[15.25]]', 'a metric may average money'),
  ('burden', '[[0.0072]]', 'and divide it'),
  ('proceeds and surplus', '[[1241, 1232]]', 'a formula may mix it with numbers, or with money'),
  ('number of crossings with fare between 10.50 and 20', '[[2]]', 'money compares with a number'),
  ('number of crossings with fare above the average', '[[1]]', 'and with its average'),
  ('ferries with takings over 100', '[["Borea", 1219.5]]', 'a threshold on money'),
  ('share of takings by ferry', '[["Borea", 1219.5, 0.9756], ["Aurora", 30.5, 0.0244]]', 'its shares'),
  ('average delay', '[["01:00:00"]]', 'the average of an interval'),
  ('median delay', '[["00:50:00"]]', 'its median'),
  ('total delay by ferry', '[["Borea", "02:00:00"], ["Aurora", "01:00:00"]]', 'its sums'),
  ('top 1 crossing by delay', '[[3, "2024-02-06", 1219.5, 6, "02:00:00", "Borea"]]', 'a ranking by it'),
  ('which ferry has the least waiting', '[["Calma", "00:00:00"]]', 'none of it is zero'),
  ('cargo, axles and checks of crossings',
   '[[["hay", "a \"b\", c", null, "NULL"], [[1, 2], [3, 4]], [true, false]], [[], [7], null], [null, null, null]]',
   'arrays are JSON arrays'),
  ('number of crossings with no cargo', '[[2]]', 'an empty array is missing'),
  ('number of crossings where cargo is not empty', '[[1]]', 'and is not there'),
  ('number of crossings with no remark', '[[2]]', 'blank text is missing'),
  ('number of crossings with a remark', '[[1]]', 'and is not there')
) AS test (question, expected, name);

SELECT matches(rows_of(question) #>> '{}', 'holds a list in cargo', question || ' is not taken of whole arrays')
FROM unnest(ARRAY['number of distinct cargo', 'takings by cargo', 'takings where cargo is "hay"']) AS question;
SELECT is(dst_ask(question, 'sea') ->> 'status', 'declined', 'a bare number is no interval: ' || question)
FROM unnest(ARRAY['number of crossings with delay over 1', 'ferries with waiting over 1']) AS question;
SELECT is(dst_ask('number of crossings with no remark', 'quiet') ->> 'reason', 'excluded_shape',
  'counting blanks too is no way round an excluded metric');
SELECT is((SELECT max(cargo[2]) FROM dst_rows('cargo of crossings', 'sea') AS (cargo text[])), 'a "b", c',
  'typed rows keep their arrays');
SELECT is((SELECT takings::numeric FROM dst_rows('takings', 'sea') AS (takings money)), 1250.0, 'and may ask for money');

CREATE TABLE call (rang_at timestamp);
CREATE TABLE letter (sent_on date);
INSERT INTO call VALUES ('2024-01-03'), (NULL);
INSERT INTO letter VALUES ('2024-01-03'), (NULL);
SELECT count(*) AS applied FROM dst_apply(jsonb_build_object(
  'semantic/entities/call.yaml', '{name: call, source: {table: call}, default_time_field: rang_at, fields: [{name: rang_at}]}',
  'semantic/entities/letter.yaml', '{name: letter, source: {table: letter}, default_time_field: sent_on, fields: [{name: sent_on}]}',
  'lenses/post/lens.yaml', '{name: post, select: {entities: [call, letter]}}')) \gset
SELECT is(dst_query('{"query": {"keys": [{"duration": ["time:year", "time"]}], "order": [{"duration": ["time:year", "time"]}],
                                "figures": [{"count": "call"}, {"count": "letter"}]}}', 'post')::jsonb -> 'rows',
  '[[2, 1, 1], [null, 1, 1]]', 'a key may be whole days for one measure, and not for another');

SELECT * FROM finish();
ROLLBACK;
