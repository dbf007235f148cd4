
-- Coverage gaps -----------------------------------------------------------------------------------

CREATE FUNCTION dst.gap_words(question text, lens text, follows text)
  RETURNS TABLE (gap integer, rank integer, word text, stem text, nearest_lens text)
  LANGUAGE c STABLE COST 1000 ROWS 2 AS 'MODULE_PATHNAME', 'dst_gap_words';
COMMENT ON FUNCTION dst.gap_words(text, text, text) IS
  'For each thing that a question lacks today, the words that could name it, likeliest first. No rows once it can be read. Runs no query and calls no model.';

-- Only sorts and groups, with no join: the time grows with the traces and no faster.
CREATE VIEW dst.surface WITH (security_barrier) AS
  WITH asked AS (
    SELECT question, follows, caller, asked_at, status = 'declined' AS declined,
           CASE WHEN route_method IN ('named', 'picked') THEN lens END AS named_lens
    FROM dst.visible_trace
    WHERE question <> '' AND source IS DISTINCT FROM 'query'
      AND (status = 'declined' AND reason <> 'no_data'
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
    FROM (SELECT DISTINCT ON (id, gap) * FROM words WHERE names_a_gap ORDER BY id, gap, wanted DESC, rank) w)
  SELECT (array_agg(word ORDER BY length(word), word))[1] AS gap,
         (sum(asks) FILTER (WHERE nth = 1))::bigint AS asks,
         count(DISTINCT caller) AS callers,
         (array_agg(question ORDER BY asks DESC, question) FILTER (WHERE nth = 1))[1:3] AS examples,
         mode() WITHIN GROUP (ORDER BY nearest_lens) AS nearest_lens,
         max(last_asked_at) AS last_asked_at
  FROM chosen, LATERAL unnest(callers) WITH ORDINALITY c (caller, nth)
  GROUP BY stem
  ORDER BY 2 DESC, 3 DESC, 1;
COMMENT ON VIEW dst.surface IS
  'What declined questions lack, most wanted first, from the traces that the current user may see. A gap drops off once its questions can be answered.';
COMMENT ON COLUMN dst.surface.gap IS 'The missing word.';
COMMENT ON COLUMN dst.surface.asks IS 'How many asks were declined for want of it.';
COMMENT ON COLUMN dst.surface.callers IS 'How many roles asked.';
COMMENT ON COLUMN dst.surface.examples IS 'Up to three of the questions, most asked first.';
COMMENT ON COLUMN dst.surface.nearest_lens IS 'The lens that most of them were asked in or came nearest to.';
COMMENT ON COLUMN dst.surface.last_asked_at IS 'When one was last asked.';
GRANT SELECT ON dst.surface TO PUBLIC;
