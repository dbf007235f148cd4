\echo Use "ALTER EXTENSION dst UPDATE" to load this file. \quit

SET LOCAL search_path = pg_catalog, pg_temp;

-- A restored dump of 0.1.0 runs none of this, so the library fills these columns in both cases.
ALTER TABLE dst.stored_lens ADD COLUMN context jsonb, ADD COLUMN edition text NOT NULL DEFAULT '';
ALTER TABLE dst.stored_certified_answer ADD COLUMN asked_as text;
ALTER TABLE dst.stored_ruling ADD COLUMN question text;

ALTER TABLE dst.stored_value REPLICA IDENTITY FULL;

CREATE OR REPLACE VIEW dst.visible_trace AS
  SELECT * FROM dst.reviewable_trace,
  LATERAL (
    SELECT (SELECT dst.may_review(NULL))
        OR home IN (SELECT name FROM dst.stored_lens WHERE dst.may_review(name))
  ) AS reader (reviews)
  WHERE caller = current_user OR reviews;

CREATE OR REPLACE VIEW dst.trace WITH (security_barrier) AS
SELECT id, asked_at, caller, lens, question, follows, as_of, reading, status, reason, term, source,
       composition, confidence, checks, citations,
       CASE WHEN status = 'answered' OR reviews THEN sql END AS sql,
       row_count, missing_words, nearest_lens, route_method, due_for_review, probes, model_calls,
       input_tokens, output_tokens, timings, total_ms
FROM dst.visible_trace;

CREATE OR REPLACE VIEW dst.observe WITH (security_barrier) AS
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
  FROM keyed t LEFT JOIN dst.stored_ruling r USING (entry)
  GROUP BY t.lens, t.asked_at::date
  ORDER BY 2 DESC, 1;
