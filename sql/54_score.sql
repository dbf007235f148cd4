
-- Scoring -----------------------------------------------------------------------------------------

CREATE TABLE dst.stored_case (
  lens text NOT NULL,
  position integer NOT NULL,
  question text NOT NULL,
  expect text NOT NULL,
  term text NOT NULL,
  reference_sql text NOT NULL,
  PRIMARY KEY (lens, position)
);
COMMENT ON TABLE dst.stored_case IS 'The approved entries of each evals/cases.yaml. Written by dst_apply.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_case', '');

CREATE FUNCTION @extschema@.dst_test(lens text DEFAULT NULL)
  RETURNS TABLE (question text, verdict text, detail text)
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_test';
COMMENT ON FUNCTION @extschema@.dst_test(text) IS
  'Asks the cases and certified questions of one lens or all, and scores each correct, wrong or declined. Leaves no traces.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_test(text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_test_summary(lens text DEFAULT NULL)
  RETURNS TABLE (name text, tests bigint, correct bigint, wrong bigint, declined bigint,
                 accuracy numeric, wrong_rate numeric)
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_test_summary';
COMMENT ON FUNCTION @extschema@.dst_test_summary(text) IS
  'Runs the tests of dst_test and gives one row a lens, with the share that is wrong beside the share that is correct.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_test_summary(text) FROM PUBLIC;

CREATE VIEW dst.observe WITH (security_barrier) AS
  WITH keyed AS (
    SELECT lens, asked_at, status, confidence, total_ms, model_calls, input_tokens, output_tokens,
           CASE WHEN status = 'answered'
                 AND hashtextextended(served_sql, 0) IN (SELECT hashtextextended(sql, 0) FROM dst.stored_ruling)
                THEN dst.entry_key(home, subject, served_sql) END AS entry
    FROM dst.visible_trace)
  SELECT t.lens, t.asked_at::date AS day,
         count(*) AS asked,
         count(*) FILTER (WHERE status = 'answered') AS answered,
         count(*) FILTER (WHERE r.state = 'approved') AS correct,
         count(*) FILTER (WHERE r.state = 'rejected') AS wrong,
         count(*) FILTER (WHERE status <> 'answered') AS declined,
         count(*) FILTER (WHERE status = 'answered' AND coalesce(r.state, 'open') = 'open') AS unreviewed,
         round(avg((r.state = 'rejected')::integer) FILTER (WHERE r.state <> 'open'), 4) AS wrong_rate,
         count(*) FILTER (WHERE confidence = 'verified') AS verified,
         count(*) FILTER (WHERE confidence = 'partial') AS partial,
         count(*) FILTER (WHERE confidence = 'unverified') AS unverified,
         count(*) FILTER (WHERE status = 'clarification') AS clarifications,
         count(*) FILTER (WHERE status = 'refused') AS refusals,
         count(*) FILTER (WHERE status = 'data_blind') AS data_blind,
         count(*) FILTER (WHERE status = 'error') AS errors,
         round((percentile_cont(0.5) WITHIN GROUP (ORDER BY total_ms))::numeric, 2) AS median_ms,
         round((percentile_cont(0.95) WITHIN GROUP (ORDER BY total_ms))::numeric, 2) AS p95_ms,
         sum(model_calls) AS model_calls,
         sum(input_tokens) AS input_tokens,
         sum(output_tokens) AS output_tokens
  FROM keyed t LEFT JOIN dst.ruling r USING (entry)
  GROUP BY t.lens, t.asked_at::date
  ORDER BY 2 DESC, 1;
COMMENT ON VIEW dst.observe IS 'Live traffic by lens and day, from the traces that the current user may see.';
COMMENT ON COLUMN dst.observe.lens IS 'NULL for questions that the router gave to no lens.';
COMMENT ON COLUMN dst.observe.day IS 'In the time zone of the session.';
COMMENT ON COLUMN dst.observe.asked IS 'Every ask: answered plus declined.';
COMMENT ON COLUMN dst.observe.answered IS 'Every answer: correct plus wrong plus unreviewed.';
COMMENT ON COLUMN dst.observe.correct IS 'Answers whose question and SQL a reviewer approved.';
COMMENT ON COLUMN dst.observe.wrong IS 'Answers whose question and SQL a reviewer rejected.';
COMMENT ON COLUMN dst.observe.declined IS 'Non-answers of every kind.';
COMMENT ON COLUMN dst.observe.unreviewed IS 'Answers that nobody has ruled on.';
COMMENT ON COLUMN dst.observe.wrong_rate IS 'The wrong share of the reviewed answers; NULL if there are none.';
COMMENT ON COLUMN dst.observe.verified IS 'Answers graded verified.';
COMMENT ON COLUMN dst.observe.partial IS 'Answers graded partial.';
COMMENT ON COLUMN dst.observe.unverified IS 'Answers graded unverified.';
COMMENT ON COLUMN dst.observe.clarifications IS 'Of the declined, those that asked back.';
COMMENT ON COLUMN dst.observe.refusals IS 'Of the declined, those that the lens refused.';
COMMENT ON COLUMN dst.observe.data_blind IS 'Of the declined, those that a gate withheld.';
COMMENT ON COLUMN dst.observe.errors IS 'Of the declined, those that timed out or failed.';
COMMENT ON COLUMN dst.observe.median_ms IS 'The median time of an ask.';
COMMENT ON COLUMN dst.observe.p95_ms IS 'The time that 95% of asks stayed within.';
COMMENT ON COLUMN dst.observe.model_calls IS 'Requests sent to providers.';
COMMENT ON COLUMN dst.observe.input_tokens IS 'Tokens sent to providers.';
COMMENT ON COLUMN dst.observe.output_tokens IS 'Tokens received from providers.';
GRANT SELECT ON dst.observe TO PUBLIC;
