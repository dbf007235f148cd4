
-- What each lens offers ---------------------------------------------------------------------------
-- The functions check access themselves, since a view's functions run with the reader's rights.

CREATE FUNCTION dst.list_metrics(lens text)
  RETURNS TABLE (entity text, name text, label text, aliases text[], description text, kind text,
                 format text, currency text)
  LANGUAGE c STABLE STRICT ROWS 20 AS 'MODULE_PATHNAME', 'dst_list_metrics';
COMMENT ON FUNCTION dst.list_metrics(text) IS 'One lens''s rows of dst.metric.';

CREATE VIEW dst.metric WITH (security_barrier) AS
  SELECT l.name AS lens, m.* FROM dst.lens AS l, dst.list_metrics(l.name) AS m;
COMMENT ON VIEW dst.metric IS 'The metrics that the current user can ask for.';
COMMENT ON COLUMN dst.metric.lens IS 'The lens that offers it.';
COMMENT ON COLUMN dst.metric.entity IS 'The entity whose rows it measures.';
COMMENT ON COLUMN dst.metric.name IS 'Its name, and that of its column in an answer.';
COMMENT ON COLUMN dst.metric.label IS 'Its name for people.';
COMMENT ON COLUMN dst.metric.aliases IS 'Other words for it in a question.';
COMMENT ON COLUMN dst.metric.description IS 'What it measures.';
COMMENT ON COLUMN dst.metric.kind IS 'simple, ratio, derived, cumulative or offset.';
COMMENT ON COLUMN dst.metric.format IS 'number, currency or percent. A percent is a fraction.';
COMMENT ON COLUMN dst.metric.currency IS 'Its ISO 4217 code, where the lens states one.';
GRANT SELECT ON dst.metric TO PUBLIC;

CREATE FUNCTION dst.list_dimensions(lens text)
  RETURNS TABLE (entity text, name text, aliases text[], description text, type text)
  LANGUAGE c STABLE STRICT ROWS 50 AS 'MODULE_PATHNAME', 'dst_list_dimensions';
COMMENT ON FUNCTION dst.list_dimensions(text) IS 'One lens''s rows of dst.dimension.';

CREATE VIEW dst.dimension WITH (security_barrier) AS
  SELECT l.name AS lens, d.* FROM dst.lens AS l, dst.list_dimensions(l.name) AS d;
COMMENT ON VIEW dst.dimension IS 'The dimensions and times that the current user can filter and break down by.';
COMMENT ON COLUMN dst.dimension.lens IS 'The lens that offers it.';
COMMENT ON COLUMN dst.dimension.entity IS 'The entity that it describes.';
COMMENT ON COLUMN dst.dimension.name IS 'Its name, and that of its column in an answer.';
COMMENT ON COLUMN dst.dimension.aliases IS 'Other words for it in a question.';
COMMENT ON COLUMN dst.dimension.description IS 'What it holds.';
COMMENT ON COLUMN dst.dimension.type IS 'text, integer, number, money, boolean, date, timestamp, timestamptz, interval, json, array or other.';
GRANT SELECT ON dst.dimension TO PUBLIC;

CREATE FUNCTION dst.list_terms(lens text)
  RETURNS TABLE (name text, aliases text[], summary text, description text, about text,
                 meanings text[])
  LANGUAGE c STABLE STRICT ROWS 10 AS 'MODULE_PATHNAME', 'dst_list_terms';
COMMENT ON FUNCTION dst.list_terms(text) IS 'One lens''s rows of dst.term.';

CREATE VIEW dst.term WITH (security_barrier) AS
  SELECT l.name AS lens, t.* FROM dst.lens AS l, dst.list_terms(l.name) AS t;
COMMENT ON VIEW dst.term IS 'The defined terms of the lenses that the current user may use.';
COMMENT ON COLUMN dst.term.lens IS 'The lens that defines it.';
COMMENT ON COLUMN dst.term.name IS 'The term.';
COMMENT ON COLUMN dst.term.aliases IS 'Other words for it in a question.';
COMMENT ON COLUMN dst.term.summary IS 'Its meaning in one line.';
COMMENT ON COLUMN dst.term.description IS 'The prose of its page.';
COMMENT ON COLUMN dst.term.about IS 'The entity, or entity.member, that it explains.';
COMMENT ON COLUMN dst.term.meanings IS 'Of an ambiguous term, the meanings that this lens can serve.';
GRANT SELECT ON dst.term TO PUBLIC;
