
CREATE VIEW dst.reviewable_trace AS
  SELECT t.*,
         coalesce(t.lens, t.nearest_lens) AS home,
         CASE WHEN t.follows IS NULL THEN t.question ELSE coalesce(t.reading, t.question) END AS subject,
         coalesce(t.sql, '') AS served_sql
  FROM dst.stored_trace t;
COMMENT ON VIEW dst.reviewable_trace IS 'Private. Each trace with the lens, the whole question and the SQL that a ruling is about.';

CREATE VIEW dst.visible_trace AS
  SELECT * FROM dst.reviewable_trace,
  LATERAL (
    SELECT (SELECT dst.may_review(NULL))
        OR home IN (SELECT name FROM dst.stored_lens WHERE dst.may_review(name))
  ) AS reader (reviews)
  WHERE role_id = (SELECT current_user::dst.role_id) OR reviews;
COMMENT ON VIEW dst.visible_trace IS 'Private. The traces that the current user asked or may review.';

CREATE VIEW dst.trace WITH (security_barrier) AS
SELECT id, asked_at, caller, lens, question, follows, as_of, reading, status, reason, term, source,
       composition, confidence, checks, citations,
       CASE WHEN status = 'answered' OR reviews THEN sql END AS sql,
       row_count, missing_words, nearest_lens, route_method, due_for_review, probes, model_calls,
       input_tokens, output_tokens, timings, total_ms, picked
FROM dst.visible_trace;
GRANT SELECT ON dst.trace TO PUBLIC;

COMMENT ON VIEW dst.trace IS 'One row an ask. Callers see their own, and reviewers those of their lenses.';
COMMENT ON COLUMN dst.trace.id IS 'The response''s trace_id.';
COMMENT ON COLUMN dst.trace.asked_at IS 'When the ask began.';
COMMENT ON COLUMN dst.trace.caller IS 'The role that asked.';
COMMENT ON COLUMN dst.trace.lens IS 'The lens that served; NULL where the router chose none.';
COMMENT ON COLUMN dst.trace.question IS 'The question as typed, or the request''s JSON; empty if dst.trace_questions was off.';
COMMENT ON COLUMN dst.trace.follows IS 'The earlier reading that it followed on from.';
COMMENT ON COLUMN dst.trace.as_of IS 'What the caller pinned "today" to.';
COMMENT ON COLUMN dst.trace.reading IS 'The question as understood.';
COMMENT ON COLUMN dst.trace.status IS 'answered, clarification, refused, declined, data_blind or error.';
COMMENT ON COLUMN dst.trace.reason IS 'A non-answer''s reason, or a clarification''s kind.';
COMMENT ON COLUMN dst.trace.term IS 'What a clarification or a refusal was about.';
COMMENT ON COLUMN dst.trace.source IS 'certified, resolver, model_plan, model_sql or query.';
COMMENT ON COLUMN dst.trace.composition IS 'What wrote the sentence: code, model or fallback.';
COMMENT ON COLUMN dst.trace.confidence IS 'An answer''s grade: verified, partial or unverified.';
COMMENT ON COLUMN dst.trace.checks IS 'The checks that the grade came from.';
COMMENT ON COLUMN dst.trace.citations IS 'The metrics, terms, pinned readings and certified answer used.';
COMMENT ON COLUMN dst.trace.sql IS 'The last SQL made. That of a non-answer is shown to reviewers only.';
COMMENT ON COLUMN dst.trace.row_count IS 'How many rows the answer had; NULL if it was cut off.';
COMMENT ON COLUMN dst.trace.missing_words IS 'The words that no lens knew.';
COMMENT ON COLUMN dst.trace.nearest_lens IS 'The router''s nearest miss.';
COMMENT ON COLUMN dst.trace.route_method IS 'How the lens was chosen: named, picked in a reply, by a request''s names, or by a method of dst_route.';
COMMENT ON COLUMN dst.trace.due_for_review IS 'Whether the ask went to dst.review_queue without being flagged.';
COMMENT ON COLUMN dst.trace.probes IS 'How many live reads of stored values the ask took.';
COMMENT ON COLUMN dst.trace.model_calls IS 'Requests sent to a provider, retries and embeddings included.';
COMMENT ON COLUMN dst.trace.input_tokens IS 'Tokens sent to providers.';
COMMENT ON COLUMN dst.trace.output_tokens IS 'Tokens received from providers.';
COMMENT ON COLUMN dst.trace.timings IS 'Milliseconds by stage.';
COMMENT ON COLUMN dst.trace.total_ms IS 'Milliseconds from the question to the response.';
COMMENT ON COLUMN dst.trace.picked IS 'What a reply said that words mean which the lens lacks.';
