
-- Lenses ------------------------------------------------------------------------------------------

CREATE TABLE dst.stored_lens (
  name text PRIMARY KEY,
  version bigint NOT NULL,
  display_name text NOT NULL,
  description text NOT NULL,
  owner text NOT NULL,
  timezone text NOT NULL,
  allow_everyone boolean NOT NULL,
  allow_roles text[] NOT NULL,
  applied_at timestamptz NOT NULL,
  applied_by text NOT NULL,
  compiled text NOT NULL,
  files jsonb NOT NULL,
  context jsonb,                   -- What compiling needs besides the files. Version 0.1.0 left it in compiled.
  edition text NOT NULL DEFAULT '' -- Of dst and its libraries, when compiled and the lens's keys were derived.
);
COMMENT ON TABLE dst.stored_lens IS 'Applied lenses, as files and compiled. Read them through dst.lens.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_lens', '');

CREATE FUNCTION dst.invalidate_cache() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_invalidate_cache';
COMMENT ON FUNCTION dst.invalidate_cache() IS 'Tells every backend that a table which dst caches has changed.';
REVOKE EXECUTE ON FUNCTION dst.invalidate_cache() FROM PUBLIC;

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.stored_lens
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_lens ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE FUNCTION dst.may_use(lens text) RETURNS boolean
  LANGUAGE c STABLE STRICT AS 'MODULE_PATHNAME', 'dst_may_use';
COMMENT ON FUNCTION dst.may_use(text) IS 'Whether the lens exists and the current user may use it.';

CREATE VIEW dst.lens WITH (security_barrier) AS
  SELECT name, version, display_name, description, owner, timezone, applied_at, applied_by
  FROM dst.stored_lens
  WHERE dst.may_use(name);
COMMENT ON VIEW dst.lens IS 'The lenses that the current user may use.';
COMMENT ON COLUMN dst.lens.name IS 'What dst_ask takes as its lens.';
COMMENT ON COLUMN dst.lens.version IS 'Starts at 1, and rises with each apply that changes the lens.';
COMMENT ON COLUMN dst.lens.display_name IS 'Its name for people.';
COMMENT ON COLUMN dst.lens.description IS 'What it is for.';
COMMENT ON COLUMN dst.lens.owner IS 'Whom to ask about it, as lens.yaml says.';
COMMENT ON COLUMN dst.lens.timezone IS 'The clock for "today" and for the edges of periods.';
COMMENT ON COLUMN dst.lens.applied_at IS 'When this version was applied.';
COMMENT ON COLUMN dst.lens.applied_by IS 'The role that applied it.';
GRANT SELECT ON dst.lens TO PUBLIC;
