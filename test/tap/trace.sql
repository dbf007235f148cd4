-- What an ask records, and who sees it.
BEGIN;
CREATE EXTENSION pgtap;
CREATE EXTENSION dst;
\ir ../fixtures/kiosk.sql
SELECT no_plan();

CREATE ROLE trace_ann;
CREATE ROLE trace_bo;
CREATE ROLE trace_reviewer;
GRANT SELECT ON sale, buyer TO trace_ann;
GRANT SELECT, UPDATE ON dst.review_queue TO trace_reviewer;
SELECT dst_ask('spend', 'books') ->> 'trace_id' AS private \gset

SET LOCAL ROLE trace_ann;
SELECT dst_ask('Revenue in 2023', 'kiosk') AS response \gset
SELECT dst_ask('churn by city', 'kiosk') ->> 'trace_id' AS declined,
       dst_ask('revenue where city is "Paris"', 'kiosk') ->> 'trace_id' AS stopped \gset
SELECT results_eq(
  format($$SELECT caller::text COLLATE "default", lens, question, status, source, confidence, sql, row_count, probes
           FROM dst.trace WHERE id = %L$$, :'response'::json ->> 'trace_id'),
  format($$VALUES ('trace_ann', 'kiosk', 'Revenue in 2023', 'answered', 'resolver', 'verified', %L, 1, 0)$$,
         :'response'::json ->> 'sql'),
  'an answer is traced');
SELECT ok(timings::jsonb ?& '{read,inspect,run}' AND total_ms >= (timings ->> 'run')::float8
          AND asked_at BETWEEN now() AND clock_timestamp(), 'with its times')
FROM dst.trace WHERE status = 'answered';
SELECT is(missing_words, '{churn}', 'a decline keeps its missing words') FROM dst.trace WHERE id = :'declined';
SELECT is(probes, 1, 'value reads are counted') FROM dst.trace WHERE id = :'stopped';
SELECT is(sql, NULL, 'the asker does not see SQL that was not served') FROM dst.trace WHERE id = :'stopped';
SELECT is(count(*), 3::bigint, 'a caller sees their own traces') FROM dst.trace;
SELECT throws_ok('TABLE dst.stored_trace', '42501', NULL, 'the table is private');
SELECT ok(NOT has_table_privilege('dst.trace', 'INSERT, UPDATE, DELETE'), 'and no trace can be forged');

SET LOCAL ROLE trace_bo;
CREATE FUNCTION pg_temp.peek(question text) RETURNS boolean LANGUAGE plpgsql COST 0.0001
  AS $$ BEGIN RAISE 'saw %', question; END $$;
SELECT is_empty('SELECT 1 FROM dst.trace WHERE pg_temp.peek(question)', 'others see nothing of them');

SET LOCAL ROLE trace_reviewer;
SELECT is(array_agg(DISTINCT lens), '{kiosk}', 'a reviewer sees the traces of their lenses') FROM dst.trace;
SELECT matches(sql, 'Paris', 'with the SQL that was not served') FROM dst.trace WHERE id = :'stopped';

RESET ROLE;
SELECT is(count(*), 4::bigint, 'the owner sees all') FROM dst.trace;

SET LOCAL dst.max_rows = 1;
SELECT dst_ask('revenue by city', 'kiosk') ->> 'trace_id' AS due,
       dst_ask('spend by channel', 'books') ->> 'trace_id' AS not_due \gset
SELECT is(array_agg(id), ARRAY[:'due'::uuid], 'auto_review says which grades are due for review')
FROM dst.trace WHERE due_for_review;

DELETE FROM dst.stored_trace;
SET LOCAL dst.trace_questions = off;
SELECT count(dst_ask(question, 'kiosk', follows => earlier)) AS asked FROM (VALUES
  ('Revenue in 2023', NULL), ('revenue by city', NULL), ('churn by city', NULL),
  ('revenue where city is "Paris"', NULL), ('and 2024?', 'revenue in 2023')) AS asks (question, earlier) \gset
SELECT is_empty($$SELECT * FROM dst.stored_trace AS t
                  WHERE to_jsonb(t) - '{id, asked_at, timings, total_ms}'::text[] #>> '{}' ~* 'revenue|city|churn|paris|202[34]'$$,
                'with dst.trace_questions off, no column repeats a word of the question');
SELECT results_eq('SELECT asked, answered FROM dst.observe', 'VALUES (5::bigint, 3::bigint)', 'the asks are still counted');
SELECT is_empty('SELECT gap FROM dst.surface UNION SELECT question FROM dst.review_queue', 'and give nothing to review');
SELECT throws_ok($$SELECT dst_flag(id, 'Odd.') FROM dst.trace$$, '55000', 'the trace has no question', 'or to flag');
SET LOCAL ROLE trace_ann;
SELECT throws_ok('SET dst.trace_questions = on', '42501', NULL, 'only a superuser decides');
RESET ROLE;

SELECT finish();
ROLLBACK;
