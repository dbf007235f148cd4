
-- Reviews. The queue is a view over the traces, so an ask writes nothing here and waits for no one.

CREATE INDEX ON dst.stored_trace (id) WHERE due_for_review;

CREATE TABLE dst.stored_flag (
  trace_id uuid PRIMARY KEY,
  flagged_at timestamptz NOT NULL,
  note text
);
COMMENT ON TABLE dst.stored_flag IS 'The answers that callers queued with dst_flag.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_flag', '');

CREATE TABLE dst.stored_ruling (
  entry bigint PRIMARY KEY,
  lens text NOT NULL,
  sql text NOT NULL,
  state text NOT NULL CHECK (state IN ('open', 'approved', 'rejected')),
  note text,
  ruled_by text NOT NULL,
  ruled_at timestamptz NOT NULL,
  question text -- With lens and sql, what entry is derived from.
);
COMMENT ON TABLE dst.stored_ruling IS 'Rulings on one SQL as the answer to one question. They outlive the traces.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_ruling', '');

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.stored_ruling
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_ruling ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE FUNCTION dst.entry_key(lens text, question text, sql text) RETURNS bigint
  LANGUAGE c IMMUTABLE STRICT COST 200 AS 'MODULE_PATHNAME', 'dst_entry_key';
COMMENT ON FUNCTION dst.entry_key(text, text, text) IS
  'Equal for repeats of an ask: the same lens and SQL, and the same question but for case, punctuation and politeness.';

CREATE VIEW dst.ruling AS
  SELECT DISTINCT ON (lens, 1) coalesce(dst.entry_key(lens, question, sql), entry) AS entry,
         entry AS stored_entry, lens, state, note, ruled_by, ruled_at
  FROM dst.stored_ruling ORDER BY lens, 1, ruled_at DESC;
COMMENT ON VIEW dst.ruling IS
  'Private. The rulings by the keys of this edition. Where two entries are now one, the later stands.';

-- A flag raised after an approval opens the entry again.
CREATE VIEW dst.queued_trace AS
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
COMMENT ON VIEW dst.queued_trace IS 'Private. The traces that are due for review or flagged, with the state of their entry.';

CREATE VIEW dst.review_queue WITH (security_barrier) AS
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
COMMENT ON VIEW dst.review_queue IS
  'Answers that await a ruling or have one, open and most asked first. Repeats share an entry. Rule by setting state.';
COMMENT ON COLUMN dst.review_queue.trace_id IS 'The first ask that was flagged, else the first that was queued.';
COMMENT ON COLUMN dst.review_queue.lens IS 'The lens that served it, or the nearest if none did.';
COMMENT ON COLUMN dst.review_queue.question IS 'As asked; for a follow-up, its reading.';
COMMENT ON COLUMN dst.review_queue.sql IS 'The SQL that gave the answer.';
COMMENT ON COLUMN dst.review_queue.confidence IS 'The grade that the answer was served at.';
COMMENT ON COLUMN dst.review_queue.state IS 'open, approved or rejected. Writable.';
COMMENT ON COLUMN dst.review_queue.note IS 'What the reviewer wrote or, if they are newer, the flags. Writable.';
COMMENT ON COLUMN dst.review_queue.status IS 'The status of the response; error for certified SQL that no longer runs.';
COMMENT ON COLUMN dst.review_queue.source IS 'What made the SQL.';
COMMENT ON COLUMN dst.review_queue.failed_checks IS 'The name and reason of each check that failed.';
COMMENT ON COLUMN dst.review_queue.asks IS 'How many traces have this question and this SQL.';
COMMENT ON COLUMN dst.review_queue.flags IS 'The notes that callers gave to dst_flag, oldest first.';
COMMENT ON COLUMN dst.review_queue.queued_at IS 'When the entry was first queued.';
COMMENT ON COLUMN dst.review_queue.last_asked_at IS 'When it was last asked.';
COMMENT ON COLUMN dst.review_queue.ruled_by IS 'The role that last ruled on it.';
COMMENT ON COLUMN dst.review_queue.ruled_at IS 'When that was.';

CREATE FUNCTION dst.write_ruling() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_write_ruling';
COMMENT ON FUNCTION dst.write_ruling() IS 'Stores an update of dst.review_queue as a ruling.';
REVOKE EXECUTE ON FUNCTION dst.write_ruling() FROM PUBLIC;

CREATE TRIGGER write INSTEAD OF UPDATE ON dst.review_queue
  FOR EACH ROW EXECUTE FUNCTION dst.write_ruling();

CREATE FUNCTION @extschema@.dst_flag(trace_id uuid, note text) RETURNS void
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_flag';
COMMENT ON FUNCTION @extschema@.dst_flag(uuid, text) IS 'Queues an answer that the caller was given for review.';

CREATE FUNCTION @extschema@.dst_certify(trace_id uuid, sql text DEFAULT NULL) RETURNS bigint
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_certify';
COMMENT ON FUNCTION @extschema@.dst_certify(uuid, text) IS
  'Certifies a traced question, with this SQL or else its own, and closes its review. Returns the id in dst.certified_answer.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_certify(uuid, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_purge(older_than interval) RETURNS bigint
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_purge';
COMMENT ON FUNCTION @extschema@.dst_purge(interval) IS
  'Deletes the traces older than this, but not those of open reviews. Returns how many it deleted.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_purge(interval) FROM PUBLIC;
