\echo Use "ALTER EXTENSION dst UPDATE" to load this file. \quit

SET LOCAL search_path = pg_catalog, pg_temp;

-- This comes first: the last step takes all that is made after it to be new.
CREATE TYPE dst.role_id;

CREATE FUNCTION dst.role_id_in(name cstring) RETURNS dst.role_id
  LANGUAGE c STABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_role_id_in';
COMMENT ON FUNCTION dst.role_id_in(cstring) IS 'The role that has this name now, or else nobody.';

CREATE FUNCTION dst.role_id_out(role dst.role_id) RETURNS cstring
  LANGUAGE c STABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_role_id_out';
COMMENT ON FUNCTION dst.role_id_out(dst.role_id) IS 'The name that the role has now; empty if it is gone.';

CREATE TYPE dst.role_id (INPUT = dst.role_id_in, OUTPUT = dst.role_id_out, LIKE = oid);
COMMENT ON TYPE dst.role_id IS 'A role, stored by OID and written by name.';
CREATE CAST (dst.role_id AS oid) WITHOUT FUNCTION AS IMPLICIT;

CREATE FUNCTION dst.identify_role() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_identify_role';
COMMENT ON FUNCTION dst.identify_role() IS 'Fills in a missing role_id from the name in the given column.';
REVOKE EXECUTE ON FUNCTION dst.identify_role() FROM PUBLIC;

-- GRANT ON ALL FUNCTIONS leaves the same entries as a grant by name, on every function. So it shows
-- on two that nobody has cause to grant: one works only for the owner, and the other is public.
CREATE FUNCTION dst.blanket_grantees() RETURNS SETOF oid
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT grantee
  FROM pg_extension JOIN pg_proc ON (pronamespace, proowner) = (extnamespace, extowner),
       aclexplode(coalesce(proacl, acldefault('f', proowner)))
  WHERE extname = 'dst' AND proname IN ('dst_feed_revoke', 'dst_line_visible') AND grantee <> proowner
  GROUP BY grantee HAVING count(DISTINCT proname) = 2
$$;
COMMENT ON FUNCTION dst.blanket_grantees() IS 'The roles that were granted all of dst''s functions at once; 0 is PUBLIC.';
GRANT EXECUTE ON FUNCTION dst.blanket_grantees() TO PUBLIC;

CREATE FUNCTION dst.granted_by_name(function_oid oid) RETURNS boolean
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT pg_has_role(proowner, 'USAGE') OR EXISTS (
    SELECT FROM aclexplode(proacl)
    WHERE (grantee = 0 OR pg_has_role(grantee, 'USAGE'))
      AND NOT ARRAY[grantee, grantor] && ARRAY(SELECT dst.blanket_grantees()))
  FROM pg_proc WHERE oid = function_oid
$$;
COMMENT ON FUNCTION dst.granted_by_name(oid) IS 'Whether the current user may call the function by more than a blanket grant.';
GRANT EXECUTE ON FUNCTION dst.granted_by_name(oid) TO PUBLIC;

-- A restored dump of 0.1.0 runs none of this, so the library fills these columns in both cases.
ALTER TABLE dst.stored_lens ADD COLUMN context jsonb, ADD COLUMN edition text NOT NULL DEFAULT '';
ALTER TABLE dst.stored_certified_answer ADD COLUMN asked_as text;
ALTER TABLE dst.stored_ruling ADD COLUMN question text;
ALTER TABLE dst.stored_dictionary ADD COLUMN write_mark text NOT NULL DEFAULT '';
COMMENT ON COLUMN dst.stored_dictionary.write_mark IS 'The server''s count of writes to the tables read, at the probe. Empty if it is not known.';

ALTER TABLE dst.stored_value REPLICA IDENTITY FULL;

ALTER TABLE dst.stored_feed_grant DROP CONSTRAINT stored_feed_grant_pkey;

CREATE TABLE dst.stored_feed_attempt (
  feed text NOT NULL,
  started_at timestamptz NOT NULL
) USING heap;
COMMENT ON TABLE dst.stored_feed_attempt IS 'The runs whose transaction has not committed. Private: read dst.feed.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed_attempt', '');

CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.stored_lens
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_lens ENABLE REPLICA TRIGGER invalidate_subscriber;
CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.stored_dictionary
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_dictionary ENABLE REPLICA TRIGGER invalidate_subscriber;
CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.routing_word
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.routing_word ENABLE REPLICA TRIGGER invalidate_subscriber;
CREATE TRIGGER invalidate_subscriber AFTER INSERT OR UPDATE OR DELETE ON dst.stored_ruling
  FOR EACH ROW EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_ruling ENABLE REPLICA TRIGGER invalidate_subscriber;
CREATE TRIGGER invalidate_subscriber AFTER INSERT ON dst.stored_value
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_value ENABLE REPLICA TRIGGER invalidate_subscriber;

ALTER TABLE dst.stored_anchor_vector REPLICA IDENTITY FULL;
ALTER TABLE dst.stored_briefing_snapshot REPLICA IDENTITY FULL;
ALTER TABLE dst.stored_feed_attempt REPLICA IDENTITY FULL;
ALTER TABLE dst.stored_feed_grant REPLICA IDENTITY FULL;

ALTER TABLE dst.stored_trace ADD COLUMN role_id dst.role_id, ADD COLUMN picked json;
UPDATE dst.stored_trace SET role_id = caller::dst.role_id;
CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_trace
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('caller');
ALTER TABLE dst.stored_trace ENABLE ALWAYS TRIGGER identify_role;

ALTER TABLE dst.stored_feed_grant ADD COLUMN role_id dst.role_id;
UPDATE dst.stored_feed_grant SET role_id = grantee::dst.role_id;
CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_feed_grant
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('grantee');
ALTER TABLE dst.stored_feed_grant ENABLE ALWAYS TRIGGER identify_role;

ALTER TABLE dst.stored_briefing ADD COLUMN role_id dst.role_id;
UPDATE dst.stored_briefing SET role_id = defined_by::dst.role_id;
CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_briefing
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('defined_by');
ALTER TABLE dst.stored_briefing ENABLE ALWAYS TRIGGER identify_role;

ALTER TABLE dst.stored_briefing_snapshot ADD COLUMN role_id dst.role_id;
UPDATE dst.stored_briefing_snapshot SET role_id = made_by::dst.role_id;
CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_briefing_snapshot
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('made_by');
ALTER TABLE dst.stored_briefing_snapshot ENABLE ALWAYS TRIGGER identify_role;

-- These two gain a column that is not their last, so they are made anew and their readers moved over.
ALTER VIEW dst.reviewable_trace RENAME TO old_reviewable_trace;
ALTER VIEW dst.visible_trace RENAME TO old_visible_trace;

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

CREATE OR REPLACE VIEW dst.trace WITH (security_barrier) AS
SELECT id, asked_at, caller, lens, question, follows, as_of, reading, status, reason, term, source,
       composition, confidence, checks, citations,
       CASE WHEN status = 'answered' OR reviews THEN sql END AS sql,
       row_count, missing_words, nearest_lens, route_method, due_for_review, probes, model_calls,
       input_tokens, output_tokens, timings, total_ms, picked
FROM dst.visible_trace;
COMMENT ON COLUMN dst.trace.picked IS 'What a reply said that words mean which the lens lacks.';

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

CREATE FUNCTION @extschema@.dst_accept(
  words text, lens text, means text, kind text DEFAULT NULL, value text DEFAULT NULL, dry_run boolean DEFAULT false
) RETURNS TABLE (kind text, name text, change text)
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_accept';
COMMENT ON FUNCTION @extschema@.dst_accept(text, text, text, text, text, boolean) IS
  'Adds an alias, a value alias or a verb to a lens''s files, and applies them. Needs the right to call dst_apply.';

CREATE FUNCTION @extschema@.dst_import(files jsonb, lens text) RETURNS jsonb
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_import';
COMMENT ON FUNCTION @extschema@.dst_import(jsonb, text) IS
  'A project for dst_apply, from dbt''s {"semantic_manifest.json": "file text"}. It keeps what was added to an earlier import, given beside it or stored.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_import(jsonb, text) FROM PUBLIC;

CREATE FUNCTION dst.suggestions(lens text, picked text)
  RETURNS TABLE (stem text, change text, arguments text)
  LANGUAGE c STABLE STRICT COST 1000 ROWS 1 AS 'MODULE_PATHNAME', 'dst_suggestions';
COMMENT ON FUNCTION dst.suggestions(text, text) IS
  'For each word of a trace''s picks, the change to the lens and its arguments for dst_accept. No rows for what that would refuse.';

CREATE OR REPLACE VIEW dst.surface WITH (security_barrier) AS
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
COMMENT ON COLUMN dst.surface.asks IS 'How many asks were declined or asked back for want of it.';
COMMENT ON COLUMN dst.surface.suggestion IS 'The change that most callers picked when they were asked about the word; NULL if none did.';
COMMENT ON COLUMN dst.surface.suggestion_lens IS 'The lens that it would change.';
COMMENT ON COLUMN dst.surface.picked_asks IS 'How many replies picked it.';
COMMENT ON COLUMN dst.surface.picked_callers IS 'How many roles picked it.';
COMMENT ON COLUMN dst.surface.statement IS 'The call of dst_accept that makes the change.';

DROP VIEW dst.old_visible_trace, dst.old_reviewable_trace;

COMMENT ON COLUMN dst.trace.question IS 'The question as typed, or the request''s JSON; empty if dst.trace_questions was off.';
COMMENT ON COLUMN dst.trace.source IS 'certified, resolver, model_plan, model_sql or query.';
COMMENT ON COLUMN dst.trace.route_method IS 'How the lens was chosen: named, picked in a reply, by a request''s names, or by a method of dst_route.';

CREATE FUNCTION dst.table_handler() RETURNS fdw_handler
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_table_handler';
COMMENT ON FUNCTION dst.table_handler() IS 'The handler of the foreign-data wrapper dst.';

CREATE FOREIGN DATA WRAPPER dst HANDLER dst.table_handler;
COMMENT ON FOREIGN DATA WRAPPER dst IS 'Computes a lens''s metrics for the groups of a query.';

CREATE SERVER dst FOREIGN DATA WRAPPER dst;
COMMENT ON SERVER dst IS 'Holds dst.lens_table.';

CREATE FOREIGN TABLE dst.lens_table (lens text) SERVER dst;
COMMENT ON FOREIGN TABLE dst.lens_table IS 'What the views of dst_create_table read. It holds nothing.';
COMMENT ON COLUMN dst.lens_table.lens IS 'The lens that a view is of.';
GRANT SELECT ON dst.lens_table TO PUBLIC;

CREATE FUNCTION dst.table_field(lens text, path text, type anyelement) RETURNS anyelement
  LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'dst_refuse_rows';
COMMENT ON FUNCTION dst.table_field(text, text, anyelement) IS 'A dimension or a date, as a column of a lens''s table.';

CREATE FUNCTION dst.table_metric(lens text, path text, type anyelement) RETURNS anyelement
  LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'dst_refuse_rows';
COMMENT ON FUNCTION dst.table_metric(text, text, anyelement) IS 'A metric, as a column of a lens''s table.';

CREATE FUNCTION dst.refuse_rows(anyelement, anyelement) RETURNS anyelement
  LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'dst_refuse_rows';
COMMENT ON FUNCTION dst.refuse_rows(anyelement, anyelement) IS 'Raises an error where measure() meets rows.';

CREATE AGGREGATE @extschema@.measure(anyelement) (SFUNC = dst.refuse_rows, STYPE = anyelement);
COMMENT ON AGGREGATE @extschema@.measure(anyelement) IS
  'A metric of a lens''s table for each group, as sum() gives it, and for a metric of any type.';

CREATE FUNCTION @extschema@.dst_create_table(name text, lens text) RETURNS regclass
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_create_table';
COMMENT ON FUNCTION @extschema@.dst_create_table(text, text) IS
  'Creates a view with a column for each metric, dimension and date of a lens. Grouping it computes the metrics for those groups, as the reader.';

CREATE FUNCTION @extschema@.dst_describe(lens text DEFAULT NULL) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_describe';
COMMENT ON FUNCTION @extschema@.dst_describe(text) IS
  'All that the caller may ask of a lens, named as dst_query takes it. With no lens, the lenses that they may use.';

CREATE FUNCTION @extschema@.dst_values(field text, lens text, search text DEFAULT NULL)
  RETURNS TABLE (value text)
  LANGUAGE c VOLATILE ROWS 100 AS 'MODULE_PATHNAME', 'dst_values';
COMMENT ON FUNCTION @extschema@.dst_values(text, text, text) IS
  'A field''s distinct values, read live as the caller, sorted and at most 1,000. search keeps those that contain it, whatever the case and accents.';

CREATE FUNCTION @extschema@.dst_query(
  request jsonb, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_query';
COMMENT ON FUNCTION @extschema@.dst_query(jsonb, text, timestamptz) IS
  'As dst_ask, for a request in JSON: metrics, group_by, where and the like, or the plan of dst_explain.';

COMMENT ON FUNCTION @extschema@.dst_draft(text) IS
  'A first project for dst_apply, from the tables and views of a schema, or of several with commas between. Its lens is named after them.';

CREATE OR REPLACE FUNCTION @extschema@.dst_purge(older_than interval) RETURNS bigint
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_purge';

CREATE OR REPLACE VIEW dst.feed_grant WITH (security_barrier) AS
  SELECT DISTINCT feed, rolname AS grantee
  FROM dst.stored_feed_grant JOIN pg_catalog.pg_roles ON oid = role_id
  WHERE pg_catalog.pg_has_role(oid, 'USAGE');

CREATE OR REPLACE FUNCTION dst.may_report(feed text) RETURNS boolean
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT CASE
    WHEN pg_has_role(extowner, 'USAGE') THEN true
    WHEN has_function_privilege('dst.granted_feeds()', 'EXECUTE')
      THEN EXISTS (SELECT FROM dst.feed_grant AS given WHERE given.feed = may_report.feed)
    ELSE EXISTS (
      SELECT FROM pg_proc
      WHERE proname IN ('dst_feed_report', 'dst_feed_run', 'dst_feed_begin', 'dst_feed_end')
        AND pronamespace = extnamespace AND dst.granted_by_name(pg_proc.oid))
  END
  FROM pg_extension WHERE extname = 'dst'
$$;

CREATE FUNCTION dst.was_undone(attempt xid) RETURNS boolean
  LANGUAGE c VOLATILE STRICT AS 'MODULE_PATHNAME', 'dst_was_undone';
COMMENT ON FUNCTION dst.was_undone(xid) IS 'Whether the run that this transaction began was cancelled, killed or rolled back.';
GRANT EXECUTE ON FUNCTION dst.was_undone(xid) TO PUBLIC;

CREATE VIEW dst.feed_state AS
  SELECT name,
         CASE WHEN dst.loader_died(name, loader_pid, loading_since)
              THEN dst.after_dead_loader(state, reported_at)
              ELSE coalesce(
                (SELECT state || dst.run_record(false, greatest(started_at, dated_at),
                                                'the run was cancelled, killed or rolled back')
                 FROM dst.stored_feed_attempt AS attempt
                 WHERE feed = name AND dst.was_undone(attempt.xmin)
                 ORDER BY started_at DESC LIMIT 1),
                state) END AS state,
         reported_at, earlier_good_at
  FROM dst.stored_feed;
COMMENT ON VIEW dst.feed_state IS 'Private. Each feed''s state, with the failures that no run could write down.';

CREATE OR REPLACE VIEW dst.feed WITH (security_barrier) AS
  SELECT name, state, reported_at FROM dst.feed_state WHERE dst.may_report(name);

CREATE OR REPLACE FUNCTION @extschema@.dst_feed_grant(feed text, grantee regrole) RETURNS void
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  INSERT INTO dst.stored_feed_grant
  SELECT feed, pg_get_userbyid(grantee) WHERE NOT EXISTS (
    SELECT FROM dst.stored_feed_grant AS given
    WHERE given.feed = dst_feed_grant.feed AND given.role_id = dst_feed_grant.grantee);
  EXECUTE format(
    'GRANT EXECUTE ON FUNCTION dst.granted_feeds, %1$s.dst_feed_report, %1$s.dst_feed_run, '
    '%1$s.dst_feed_begin, %1$s.dst_feed_end TO %2$s',
    (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'dst'), grantee);
END
$$;

CREATE OR REPLACE FUNCTION @extschema@.dst_feed_revoke(feed text, grantee regrole) RETURNS void
  LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
  DELETE FROM dst.stored_feed_grant AS given
  WHERE given.feed = dst_feed_revoke.feed AND given.role_id = dst_feed_revoke.grantee
$$;

CREATE OR REPLACE VIEW dst.briefing WITH (security_barrier) AS
  SELECT name, title, lens, questions FROM dst.stored_briefing
  WHERE CASE WHEN lens IS NULL THEN pg_catalog.pg_has_role(role_id, 'USAGE') ELSE dst.may_use(lens) END
     OR dst.may_review(NULL)
  WITH CHECK OPTION;

CREATE OR REPLACE VIEW dst.briefing_snapshot WITH (security_barrier) AS
  SELECT DISTINCT ON (name) name, made_at, body
  FROM dst.stored_briefing_snapshot AS kept JOIN dst.stored_briefing ON id = briefing
  WHERE kept.role_id = (SELECT current_user::dst.role_id) AND name IN (SELECT name FROM dst.briefing)
  ORDER BY name, made_at DESC;

CREATE OR REPLACE FUNCTION dst.cascade_delete() RETURNS trigger
  LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  CASE TG_TABLE_NAME
    WHEN 'stored_lens' THEN
      DELETE FROM dst.stored_dictionary WHERE lens = OLD.name;
      DELETE FROM dst.stored_certified_answer WHERE lens = OLD.name;
      DELETE FROM dst.routing_word WHERE lens = OLD.name;
      DELETE FROM dst.stored_ruling WHERE lens = OLD.name;
      DELETE FROM dst.stored_case WHERE lens = OLD.name;
    WHEN 'stored_dictionary' THEN
      DELETE FROM dst.stored_value WHERE (member, entity, lens) = (OLD.member, OLD.entity, OLD.lens);
    WHEN 'stored_trace' THEN
      DELETE FROM dst.stored_flag WHERE NOT EXISTS (SELECT FROM dst.stored_trace WHERE id = trace_id);
    WHEN 'stored_feed' THEN
      DELETE FROM dst.stored_feed_key WHERE feed = OLD.name;
      DELETE FROM dst.stored_feed_attempt WHERE feed = OLD.name AND dst.was_undone(xmin);
  END CASE;
  RETURN NULL;
END
$$;

CREATE FUNCTION dst.default_grants(first_new oid)
  RETURNS TABLE (catalog oid, object oid, object_name name, is_new boolean, holder oid, privilege text)
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  WITH dst_object AS (
    SELECT classid, objid, extowner, kind, name, acl, is_public, witness,
           (objid >= first_new AND age(member.xmin) <= 0) IS TRUE AS is_new
    FROM pg_extension
    JOIN pg_depend AS member ON (refclassid, refobjid, deptype) = (pg_extension.tableoid, pg_extension.oid, 'e'),
    -- A default reached every object of its kind, so it is also on a witness that has no use.
    LATERAL (
      SELECT CASE relkind WHEN 'S' THEN 'S' ELSE 'r' END, relname, relacl,
             relkind = 'f' OR reloptions @> '{security_barrier=true}' AND relname NOT IN ('certified_answer', 'review_queue'),
             CASE relkind WHEN 'S' THEN relacl
                  ELSE (SELECT relacl FROM pg_class WHERE oid = 'dst.queued_trace'::regclass) END
      FROM pg_class WHERE (tableoid, oid) = (classid, objid)
      UNION ALL
      SELECT 'f', proname, proacl, true,
             (SELECT proacl FROM pg_proc WHERE (pronamespace, proowner) = (own.pronamespace, extowner)
                AND proname IN ('cascade_delete', 'dst_feed_revoke') ORDER BY proname DESC LIMIT 1)
      FROM pg_proc AS own WHERE (tableoid, oid) = (classid, objid)
        AND (classid, objid) IN (SELECT classoid, objoid FROM pg_init_privs) -- The rest are public.
      UNION ALL
      SELECT 'n', nspname, nspacl, true, nspacl FROM pg_namespace WHERE (tableoid, oid) = (classid, objid)
    ) AS described (kind, name, acl, is_public, witness)
    WHERE extname = 'dst')
  SELECT DISTINCT classid, objid, name, is_new, given.grantee, given.privilege_type
  FROM dst_object, aclexplode(acl) AS given
  WHERE given.grantee <> extowner
    AND (given.grantee = 0 AND is_public AND given.privilege_type IN ('SELECT', 'EXECUTE', 'USAGE')) IS NOT TRUE
    AND (is_new OR (given.grantee, given.privilege_type) IN (
      SELECT grantee, privilege_type FROM aclexplode(witness)
      INTERSECT (
        SELECT grantee, privilege_type FROM pg_default_acl, aclexplode(defaclacl)
        WHERE (defaclrole, defaclnamespace, defaclobjtype::text) = (extowner, 0, kind)
        UNION
        SELECT grantee, privilege_type FROM pg_init_privs, aclexplode(initprivs)
        WHERE (classoid, objoid) = (classid, CASE kind WHEN 'r' THEN 'dst.lens'::regclass ELSE objid END))))
$$;
COMMENT ON FUNCTION dst.default_grants(oid) IS
  'What default privileges gave on dst''s objects. The running script made those from first_new on.';
REVOKE EXECUTE ON FUNCTION dst.default_grants(oid) FROM PUBLIC;

CREATE FUNCTION dst.revoke_default_grants(first_new oid) RETURNS void
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  given record;
  also_named boolean;
  initial aclitem[];
BEGIN
  FOR given IN
    SELECT *, CASE holder WHEN 0 THEN 'public' ELSE pg_get_userbyid(holder) END AS role
    FROM dst.default_grants(first_new), pg_identify_object(catalog, object, 0)
    ORDER BY privilege = 'SELECT'
  LOOP
    -- A certifier, a reviewer or a feed's loader was granted these by name as well.
    also_named := CASE
      WHEN given.is_new THEN false
      WHEN given.object_name IN ('certified_answer', 'review_queue') AND given.privilege = 'SELECT'
        THEN has_any_column_privilege(given.role, given.object, 'INSERT, UPDATE')
      ELSE given.object_name IN ('granted_feeds', 'dst_feed_report', 'dst_feed_run', 'dst_feed_begin', 'dst_feed_end')
        AND given.holder IN (SELECT role_id FROM dst.stored_feed_grant WHERE role_id <> 0)
    END;
    initial := ARRAY(
      SELECT item FROM pg_init_privs, unnest(initprivs) AS item
      WHERE (classoid, objoid, objsubid) = (given.catalog, given.object, 0)
        AND NOT EXISTS (SELECT FROM aclexplode(ARRAY[item]) WHERE grantee = nullif(given.holder, 0)));
    IF NOT also_named THEN
      EXECUTE format('REVOKE %s ON %s %s FROM %I CASCADE', given.privilege,
                     regexp_replace(given.type, 'view|foreign table', 'table'), given.identity, given.role);
    END IF;
    CONTINUE WHEN given.is_new;

    -- In a script, REVOKE records all that is left as the extension's own doing, and pg_dump would
    -- then leave out the grants that were made by name.
    UPDATE pg_init_privs SET initprivs = initial
    WHERE (classoid, objoid, objsubid) = (given.catalog, given.object, 0);
    DELETE FROM pg_init_privs WHERE (classoid, objoid, initprivs) = (given.catalog, given.object, '{}');
    DELETE FROM pg_shdepend
    WHERE (classid, objid, objsubid, deptype) = (given.catalog, given.object, 0, 'i')
      AND dbid = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND NOT EXISTS (SELECT FROM unnest(initial) AS item, aclexplode(ARRAY[item]) WHERE grantee = refobjid);
  END LOOP;
END
$$;
COMMENT ON FUNCTION dst.revoke_default_grants(oid) IS 'Takes back what dst.default_grants lists. Each script ends with it.';
REVOKE EXECUTE ON FUNCTION dst.revoke_default_grants(oid) FROM PUBLIC;

-- A dump of 0.1.0 grants the private tables as if by name, and only then sets the defaults that
-- gave them. It knows no dst.ruling, and a restore checks no function bodies.
CREATE FUNCTION dst.revoke_restored_defaults() RETURNS event_trigger
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  IF current_setting('check_function_bodies') = 'off' AND current_setting('is_superuser') = 'on' THEN
    PERFORM dst.revoke_default_grants(NULL) WHERE EXISTS (
      SELECT grantee FROM pg_class, aclexplode(relacl) WHERE oid = 'dst.queued_trace'::regclass AND grantee <> relowner
      EXCEPT SELECT grantee FROM pg_class, aclexplode(relacl) WHERE oid = 'dst.ruling'::regclass);
  END IF;
END
$$;
COMMENT ON FUNCTION dst.revoke_restored_defaults() IS 'Takes back the default privileges that a dump of 0.1.0 brings.';
REVOKE EXECUTE ON FUNCTION dst.revoke_restored_defaults() FROM PUBLIC;

CREATE EVENT TRIGGER dst_restored_defaults ON ddl_command_end WHEN TAG IN ('ALTER DEFAULT PRIVILEGES')
  EXECUTE FUNCTION dst.revoke_restored_defaults();
ALTER EVENT TRIGGER dst_restored_defaults ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER dst_restored_defaults IS 'Keeps a restore from opening dst''s private tables.';

-- This comes last.
SELECT dst.revoke_default_grants('dst.role_id'::regtype);

DO $$
DECLARE
  roles text := (SELECT string_agg(coalesce(nullif(role, 0)::regrole::text, 'PUBLIC'), ', ')
                 FROM dst.blanket_grantees() AS role);
BEGIN
  IF roles IS NOT NULL THEN
    RAISE WARNING 'a grant on all functions no longer opens those of dst that are not public'
      USING DETAIL = format('It was made to %s.', roles),
            HINT = 'Grant what they need by name to another role, and make them members of it.';
  END IF;
END
$$;

COMMENT ON COLUMN dst.metric.kind IS 'simple, ratio, derived, cumulative or offset.';
COMMENT ON COLUMN dst.dimension.type IS 'text, integer, number, money, boolean, date, timestamp, timestamptz, interval, json, array or other.';
