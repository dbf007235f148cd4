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

CREATE VIEW dst.ruling AS
  SELECT DISTINCT ON (lens, 1) coalesce(dst.entry_key(lens, question, sql), entry) AS entry,
         entry AS stored_entry, lens, state, note, ruled_by, ruled_at
  FROM dst.stored_ruling ORDER BY lens, 1, ruled_at DESC;
COMMENT ON VIEW dst.ruling IS
  'Private. The rulings by the keys of this edition. Where two entries are now one, the later stands.';

CREATE OR REPLACE VIEW dst.queued_trace AS
  WITH queued AS MATERIALIZED (
    SELECT dst.entry_key(t.home, t.subject, t.served_sql) AS entry, t.id, t.asked_at, t.home,
           t.served_sql, f.flagged_at, f.note AS flag_note
    FROM (SELECT id FROM dst.stored_trace WHERE due_for_review
          UNION SELECT trace_id FROM dst.stored_flag) q
    JOIN dst.reviewable_trace t USING (id)
    LEFT JOIN dst.stored_flag f ON f.trace_id = q.id
    WHERE t.home IN (SELECT name FROM dst.stored_lens))
  SELECT q.*,
         CASE WHEN r.state = 'approved' AND max(q.flagged_at) OVER (PARTITION BY q.entry) > r.ruled_at
              THEN 'open' ELSE coalesce(r.state, 'open') END AS state
  FROM queued q LEFT JOIN dst.ruling r USING (entry);

CREATE OR REPLACE VIEW dst.review_queue WITH (security_barrier) AS
  WITH entries AS MATERIALIZED (
    SELECT entry, home, served_sql, state,
           (array_agg(id ORDER BY flagged_at, asked_at, id))[1] AS trace_id,
           min(coalesce(flagged_at, asked_at)) AS queued_at,
           max(flagged_at) AS flagged_at,
           array_agg(flag_note ORDER BY flagged_at) FILTER (WHERE flag_note IS NOT NULL) AS flags
    FROM dst.queued_trace
    WHERE home IN (SELECT name FROM dst.stored_lens WHERE dst.may_review(name))
    GROUP BY entry, home, served_sql, state),
  wordings AS MATERIALIZED (
    SELECT home, subject, served_sql, count(*) AS asks, max(asked_at) AS last_asked_at
    FROM dst.reviewable_trace
    WHERE (home, served_sql) IN (SELECT home, served_sql FROM entries)
    GROUP BY home, subject, served_sql),
  repeats AS (
    SELECT dst.entry_key(home, subject, served_sql) AS entry, sum(asks)::bigint AS asks,
           max(last_asked_at) AS last_asked_at
    FROM wordings GROUP BY 1)
  SELECT e.trace_id, e.home AS lens, t.subject AS question, t.sql, t.confidence, e.state,
         CASE WHEN r.note IS NULL OR e.flagged_at > r.ruled_at THEN array_to_string(e.flags, '; ')
              ELSE r.note END AS note,
         t.status, t.source,
         ARRAY(SELECT concat_ws(': ', c ->> 'name', c ->> 'reason')
               FROM json_array_elements(t.checks) c WHERE c ->> 'status' = 'fail') AS failed_checks,
         p.asks, e.flags, e.queued_at, p.last_asked_at, r.ruled_by, r.ruled_at
  -- A full join is never a nested loop, whatever the planner believes of these row counts.
  FROM entries e
  FULL JOIN repeats p USING (entry)
  LEFT JOIN dst.reviewable_trace t ON t.id = e.trace_id
  LEFT JOIN dst.ruling r ON r.entry = e.entry
  WHERE coalesce(e.state, '') <> ''
  ORDER BY e.state <> 'open', p.asks DESC, e.queued_at;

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
  FROM keyed t LEFT JOIN dst.ruling r USING (entry)
  GROUP BY t.lens, t.asked_at::date
  ORDER BY 2 DESC, 1;
