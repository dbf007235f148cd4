
-- Briefings ---------------------------------------------------------------------------------------

CREATE TABLE dst.stored_briefing (
  name text PRIMARY KEY,
  title text,
  lens text,
  questions text[] NOT NULL CONSTRAINT from_1_to_100_questions CHECK (
    pg_catalog.cardinality(questions) BETWEEN 1 AND 100
    AND pg_catalog.array_position(questions, NULL) IS NULL),
  defined_by name NOT NULL DEFAULT CURRENT_USER,
  id uuid NOT NULL DEFAULT pg_catalog.gen_random_uuid(),
  role_id dst.role_id
);
COMMENT ON TABLE dst.stored_briefing IS 'Saved lists of questions. Private: use dst.briefing.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_briefing', '');

CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_briefing
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('defined_by');
ALTER TABLE dst.stored_briefing ENABLE ALWAYS TRIGGER identify_role;

CREATE VIEW dst.briefing WITH (security_barrier) AS
  SELECT name, title, lens, questions FROM dst.stored_briefing
  WHERE CASE WHEN lens IS NULL THEN pg_catalog.pg_has_role(role_id, 'USAGE') ELSE dst.may_use(lens) END
     OR dst.may_review(NULL)
  WITH CHECK OPTION;
COMMENT ON VIEW dst.briefing IS
  'The briefings on lenses that the current user may use, and their own with no lens. Define one by INSERT.';
COMMENT ON COLUMN dst.briefing.name IS 'What dst_briefing takes.';
COMMENT ON COLUMN dst.briefing.title IS 'The heading; the name if NULL.';
COMMENT ON COLUMN dst.briefing.lens IS 'The lens that is asked; if NULL, each question is routed.';
COMMENT ON COLUMN dst.briefing.questions IS 'The questions, in order.';
GRANT SELECT ON dst.briefing TO PUBLIC;

-- It has no unique or foreign key, so that those who render a briefing never wait for anyone.
CREATE TABLE dst.stored_briefing_snapshot (
  briefing uuid NOT NULL,
  made_by name NOT NULL,
  made_at timestamptz NOT NULL,
  body text NOT NULL,
  role_id dst.role_id
);
CREATE INDEX stored_briefing_snapshot_owner ON dst.stored_briefing_snapshot (briefing, made_by);
COMMENT ON TABLE dst.stored_briefing_snapshot IS 'Last good briefings. Private: read dst.briefing_snapshot.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_briefing_snapshot', '');

CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_briefing_snapshot
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('made_by');
ALTER TABLE dst.stored_briefing_snapshot ENABLE ALWAYS TRIGGER identify_role;

CREATE FUNCTION dst.forget_snapshots() RETURNS trigger
  LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  DELETE FROM dst.stored_briefing_snapshot WHERE briefing = OLD.id;
  RETURN NULL;
END
$$;
COMMENT ON FUNCTION dst.forget_snapshots() IS 'Deletes the snapshots of a briefing that is gone, or has moved to another lens.';
REVOKE EXECUTE ON FUNCTION dst.forget_snapshots() FROM PUBLIC;
CREATE TRIGGER forget_snapshots AFTER DELETE OR UPDATE OF lens ON dst.stored_briefing
  FOR EACH ROW EXECUTE FUNCTION dst.forget_snapshots();

CREATE VIEW dst.briefing_snapshot WITH (security_barrier) AS
  SELECT DISTINCT ON (name) name, made_at, body
  FROM dst.stored_briefing_snapshot AS kept JOIN dst.stored_briefing ON id = briefing
  WHERE kept.role_id = (SELECT current_user::dst.role_id) AND name IN (SELECT name FROM dst.briefing)
  ORDER BY name, made_at DESC;
COMMENT ON VIEW dst.briefing_snapshot IS 'The last good briefings that the current user made. Their figures are old.';
COMMENT ON COLUMN dst.briefing_snapshot.name IS 'The briefing.';
COMMENT ON COLUMN dst.briefing_snapshot.made_at IS 'When it was made.';
COMMENT ON COLUMN dst.briefing_snapshot.body IS 'What dst_briefing returned then.';
GRANT SELECT ON dst.briefing_snapshot TO PUBLIC;

CREATE FUNCTION @extschema@.dst_briefing(name text) RETURNS text
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_briefing';
COMMENT ON FUNCTION @extschema@.dst_briefing(text) IS
  'Asks a briefing''s questions, and lays out what the data has earned under a dated heading.';
