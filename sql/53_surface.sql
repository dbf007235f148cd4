
-- Coverage gaps -----------------------------------------------------------------------------------

CREATE FUNCTION dst.gap_words(question text, lens text, follows text)
  RETURNS TABLE (gap integer, rank integer, word text, stem text, nearest_lens text)
  LANGUAGE c STABLE COST 1000 ROWS 2 AS 'MODULE_PATHNAME', 'dst_gap_words';
COMMENT ON FUNCTION dst.gap_words(text, text, text) IS
  'For each thing that a question lacks today, the words that could name it, likeliest first. No rows once it can be read. Runs no query and calls no model.';

CREATE FUNCTION dst.suggestions(lens text, picked text)
  RETURNS TABLE (stem text, change text, arguments text)
  LANGUAGE c STABLE STRICT COST 1000 ROWS 1 AS 'MODULE_PATHNAME', 'dst_suggestions';
COMMENT ON FUNCTION dst.suggestions(text, text) IS
  'For each word of a trace''s picks, the change to the lens and its arguments for dst_accept. No rows for what that would refuse.';

-- Only sorts and groups, and joins no trace: the time grows with the traces and no faster.
CREATE VIEW dst.surface WITH (security_barrier) AS
  WITH asked AS (
    SELECT question, follows, caller, asked_at, status <> 'answered' AS declined,
           CASE WHEN route_method IN ('named', 'picked') THEN lens END AS named_lens
    FROM dst.visible_trace
    WHERE question <> '' AND source IS DISTINCT FROM 'query' AND picked IS NULL
      AND (status = 'declined' AND reason <> 'no_data'
           OR status = 'clarification' AND reason = 'unknown_word'
           OR status = 'answered' AND source IN ('model_plan', 'model_sql'))),
  -- What code can answer by now, dst.gap_words leaves out. What a model can, only a later trace shows.
  questions AS MATERIALIZED (
    SELECT row_number() OVER () AS id, named_lens, follows,
           (array_agg(question ORDER BY asked_at))[1] AS question,
           count(*) FILTER (WHERE declined) AS asks,
           array_agg(DISTINCT caller) FILTER (WHERE declined) AS callers,
           max(asked_at) AS last_asked_at
    FROM asked
    GROUP BY named_lens, follows, dst.entry_key('', question, '')
    HAVING max(asked_at) FILTER (WHERE declined) = max(asked_at)),
  words AS (
    SELECT q.*, w.*, bool_or(w.rank = 1) OVER same_word AS names_a_gap, sum(q.asks) OVER same_word AS wanted
    FROM questions q, LATERAL dst.gap_words(q.question, q.named_lens, q.follows) w
    WINDOW same_word AS (PARTITION BY w.stem)),
  chosen AS (
    SELECT DISTINCT ON (id, stem) *
    FROM (SELECT DISTINCT ON (id, gap) * FROM words WHERE names_a_gap ORDER BY id, gap, wanted DESC, rank) w),
  gaps AS (
    SELECT stem, (array_agg(word ORDER BY length(word), word))[1] AS gap,
           (sum(asks) FILTER (WHERE nth = 1))::bigint AS asks,
           count(DISTINCT caller) AS callers,
           (array_agg(question ORDER BY asks DESC, question) FILTER (WHERE nth = 1))[1:3] AS examples,
           mode() WITHIN GROUP (ORDER BY nearest_lens) AS nearest_lens,
           max(last_asked_at) AS last_asked_at
    FROM chosen, LATERAL unnest(callers) WITH ORDINALITY c (caller, nth)
    GROUP BY stem),
  picks AS (
    SELECT lens, picked::text, count(*) AS asks, array_agg(DISTINCT caller) AS callers
    FROM dst.visible_trace WHERE picked IS NOT NULL AND status <> 'refused' GROUP BY 1, 2),
  -- By callers first, so that one who repeats a pick does not outvote the rest.
  suggested AS MATERIALIZED (
    SELECT DISTINCT ON (stem) stem, change, lens, arguments,
           (sum(asks) FILTER (WHERE nth = 1))::bigint AS asks, count(DISTINCT caller) AS callers
    FROM picks, LATERAL dst.suggestions(lens, picked), LATERAL unnest(callers) WITH ORDINALITY c (caller, nth)
    GROUP BY stem, change, lens, arguments
    ORDER BY stem, 6 DESC, 5 DESC, lens, change)
  SELECT g.gap, g.asks, g.callers, g.examples, g.nearest_lens, g.last_asked_at,
         s.change AS suggestion, s.lens AS suggestion_lens,
         coalesce(s.asks, 0) AS picked_asks, coalesce(s.callers, 0) AS picked_callers,
         'SELECT * FROM ' || (SELECT extnamespace::regnamespace FROM pg_catalog.pg_extension WHERE extname = 'dst')
           || '.dst_accept(' || s.arguments || ');' AS statement
  FROM gaps g LEFT JOIN suggested s USING (stem)
  ORDER BY 2 DESC, 3 DESC, 1;
COMMENT ON VIEW dst.surface IS
  'What declined questions lack, most wanted first, from the traces that the current user may see. A gap drops off once its questions can be answered.';
COMMENT ON COLUMN dst.surface.gap IS 'The missing word.';
COMMENT ON COLUMN dst.surface.asks IS 'How many asks were declined or asked back for want of it.';
COMMENT ON COLUMN dst.surface.callers IS 'How many roles asked.';
COMMENT ON COLUMN dst.surface.examples IS 'Up to three of the questions, most asked first.';
COMMENT ON COLUMN dst.surface.nearest_lens IS 'The lens that most of them were asked in or came nearest to.';
COMMENT ON COLUMN dst.surface.last_asked_at IS 'When one was last asked.';
COMMENT ON COLUMN dst.surface.suggestion IS 'The change that most callers picked when they were asked about the word; NULL if none did.';
COMMENT ON COLUMN dst.surface.suggestion_lens IS 'The lens that it would change.';
COMMENT ON COLUMN dst.surface.picked_asks IS 'How many replies picked it.';
COMMENT ON COLUMN dst.surface.picked_callers IS 'How many roles picked it.';
COMMENT ON COLUMN dst.surface.statement IS 'The call of dst_accept that makes the change.';
GRANT SELECT ON dst.surface TO PUBLIC;
