
-- Feeds -------------------------------------------------------------------------------------------

CREATE TABLE dst.stored_feed (
  name text PRIMARY KEY,
  state jsonb NOT NULL DEFAULT '{}',
  reported_at timestamptz NOT NULL DEFAULT pg_catalog.clock_timestamp(),
  dated_at timestamptz,        -- When generated_at or refresh was last reported.
  assessed_at timestamptz,     -- When data_quality was.
  earlier_good_at timestamptz, -- The last good data from before the last scan or refresh.
  loader_pid integer,          -- Set from dst_feed_begin to dst_feed_end, like the next.
  loading_since timestamptz
);
COMMENT ON TABLE dst.stored_feed IS 'What each feed has reported. Private: read dst.feed.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed', '');

CREATE TABLE dst.stored_feed_key (
  feed text,
  key text,
  succeeded_at timestamptz NOT NULL DEFAULT pg_catalog.clock_timestamp(),
  PRIMARY KEY (feed, key)
);
COMMENT ON TABLE dst.stored_feed_key IS 'The keys of runs that succeeded. Delete a row to let its key fire again.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed_key', '');

CREATE TABLE dst.stored_feed_attempt (
  feed text NOT NULL,
  started_at timestamptz NOT NULL
) USING heap;
COMMENT ON TABLE dst.stored_feed_attempt IS 'The runs whose transaction has not committed. Private: read dst.feed.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed_attempt', '');

CREATE TABLE dst.stored_feed_grant (
  feed text NOT NULL,
  grantee name NOT NULL,
  role_id dst.role_id
);
COMMENT ON TABLE dst.stored_feed_grant IS 'What dst_feed_grant gave. Private: read dst.feed_grant.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed_grant', '');

CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_feed_grant
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('grantee');
ALTER TABLE dst.stored_feed_grant ENABLE ALWAYS TRIGGER identify_role;

-- Who may report

CREATE VIEW dst.feed_grant WITH (security_barrier) AS
  SELECT DISTINCT feed, rolname AS grantee
  FROM dst.stored_feed_grant JOIN pg_catalog.pg_roles ON oid = role_id
  WHERE pg_catalog.pg_has_role(oid, 'USAGE');
COMMENT ON VIEW dst.feed_grant IS 'The single feeds granted to the current user and their roles.';
COMMENT ON COLUMN dst.feed_grant.feed IS 'The feed.';
COMMENT ON COLUMN dst.feed_grant.grantee IS 'The role that may report and run it.';
GRANT SELECT ON dst.feed_grant TO PUBLIC;

-- The confinement is a privilege and not a row, so that losing its last feed cannot set a role free.
CREATE FUNCTION dst.granted_feeds() RETURNS SETOF text
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT DISTINCT feed FROM dst.feed_grant
$$;
COMMENT ON FUNCTION dst.granted_feeds() IS 'A role that may call this is confined to the feeds that it lists.';
REVOKE EXECUTE ON FUNCTION dst.granted_feeds() FROM PUBLIC;

CREATE FUNCTION dst.may_report(feed text) RETURNS boolean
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
COMMENT ON FUNCTION dst.may_report(text) IS 'Whether the current user may report the feed and see its state.';

-- The state as it stands

CREATE FUNCTION dst.loader_died(feed text, pid integer, since timestamptz) RETURNS boolean
  LANGUAGE c VOLATILE STRICT AS 'MODULE_PATHNAME', 'dst_loader_died';
COMMENT ON FUNCTION dst.loader_died(text, integer, timestamptz) IS
  'Whether that run has lost the feed''s lock without calling dst_feed_end.';

CREATE FUNCTION dst.run_record(ok boolean, at timestamptz, reason text) RETURNS jsonb
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT jsonb_build_object('last_run', jsonb_strip_nulls(jsonb_build_object(
    'status', CASE WHEN ok THEN 'ok' ELSE 'fail' END, 'at', at, 'reason', reason)))
$$;
COMMENT ON FUNCTION dst.run_record(boolean, timestamptz, text) IS 'The last_run key of a feed''s state.';

CREATE FUNCTION dst.after_dead_loader(state jsonb, last_heard timestamptz) RETURNS jsonb
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT state || dst.run_record(false, last_heard, 'the loader went away before dst_feed_end')
$$;
COMMENT ON FUNCTION dst.after_dead_loader(jsonb, timestamptz) IS 'A feed''s state, with a run that died recorded as a failure.';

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

CREATE VIEW dst.feed WITH (security_barrier) AS
  SELECT name, state, reported_at FROM dst.feed_state WHERE dst.may_report(name);
COMMENT ON VIEW dst.feed IS 'The feeds that the current user may report. DELETE forgets one, with its keys.';
COMMENT ON COLUMN dst.feed.name IS 'What an entity''s freshness calls it.';
COMMENT ON COLUMN dst.feed.state IS 'What dst_can_inform reads.';
COMMENT ON COLUMN dst.feed.reported_at IS 'When the feed was last heard from.';
GRANT SELECT ON dst.feed TO PUBLIC;

-- Reporting

CREATE FUNCTION @extschema@.dst_feed_report(feed text, patch jsonb) RETURNS void
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_report';
COMMENT ON FUNCTION @extschema@.dst_feed_report(text, jsonb) IS
  'Replaces those top-level keys of a feed''s state. generated_at starts a new scan, which clears the old refresh and data_quality.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_report(text, jsonb) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_run(feed text, command text, key text DEFAULT NULL) RETURNS text
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_run';
COMMENT ON FUNCTION @extschema@.dst_feed_run(text, text, text) IS
  'Runs a one-transaction load as the caller, under the feed''s lock, and records it: ok, fail, skipped or duplicate.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_run(text, text, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_begin(feed text, key text DEFAULT NULL) RETURNS text
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_begin';
COMMENT ON FUNCTION @extschema@.dst_feed_begin(text, text) IS
  'Takes the feed''s lock for an outside loader, until dst_feed_end or the end of the connection: started, skipped or duplicate.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_begin(text, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_end(feed text, ok boolean, reason text DEFAULT NULL) RETURNS void
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_end';
COMMENT ON FUNCTION @extschema@.dst_feed_end(text, boolean, text) IS
  'Records how the run that this connection began went, and releases the feed''s lock.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_end(text, boolean, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_grant(feed text, grantee regrole) RETURNS void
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
COMMENT ON FUNCTION @extschema@.dst_feed_grant(text, regrole) IS
  'Lets a role report and run this feed, and no feed that it was not granted.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_grant(text, regrole) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_revoke(feed text, grantee regrole) RETURNS void
  LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
  DELETE FROM dst.stored_feed_grant AS given
  WHERE given.feed = dst_feed_revoke.feed AND given.role_id = dst_feed_revoke.grantee
$$;
COMMENT ON FUNCTION @extschema@.dst_feed_revoke(text, regrole) IS 'Takes back what dst_feed_grant gave.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_revoke(text, regrole) FROM PUBLIC;
