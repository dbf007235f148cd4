
-- The router --------------------------------------------------------------------------------------

CREATE TABLE dst.routing_word (
  word bigint NOT NULL,    -- The digest of a stem.
  kind text NOT NULL CHECK (kind IN ('name', 'anchor', 'source')),
  family bigint NOT NULL,  -- Shared by lenses that differ only in name, prose and access.
  lens text NOT NULL,
  PRIMARY KEY (word, kind, family, lens)
);
COMMENT ON TABLE dst.routing_word IS 'The words of each lens, by which the router finds it. Written by dst_apply.';
SELECT pg_catalog.pg_extension_config_dump('dst.routing_word', '');

CREATE INDEX ON dst.routing_word (lens);

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.routing_word
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.routing_word ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE FUNCTION @extschema@.dst_route(question text) RETURNS json
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_route';
COMMENT ON FUNCTION @extschema@.dst_route(text) IS
  'Picks the lens for a question among those that the caller may use, or says why none fits.';
