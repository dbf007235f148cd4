
-- Projects ----------------------------------------------------------------------------------------

CREATE FUNCTION @extschema@.dst_apply(files jsonb, dry_run boolean DEFAULT false)
  RETURNS TABLE (kind text, name text, change text)
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_apply';
COMMENT ON FUNCTION @extschema@.dst_apply(jsonb, boolean) IS
  'Loads a project given as {"path": "file text"}, all or nothing. With dry_run, only says what would change.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_apply(jsonb, boolean) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_apply_directory(path text, dry_run boolean DEFAULT false)
  RETURNS TABLE (kind text, name text, change text)
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_apply_directory';
COMMENT ON FUNCTION @extschema@.dst_apply_directory(text, boolean) IS
  'As dst_apply, from a folder on the server. Also needs pg_read_server_files.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_apply_directory(text, boolean) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_accept(
  words text, lens text, means text, kind text DEFAULT NULL, value text DEFAULT NULL, dry_run boolean DEFAULT false
) RETURNS TABLE (kind text, name text, change text)
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_accept';
COMMENT ON FUNCTION @extschema@.dst_accept(text, text, text, text, text, boolean) IS
  'Adds an alias, a value alias or a verb to a lens''s files, and applies them. Needs the right to call dst_apply.';

CREATE FUNCTION @extschema@.dst_export(lens text DEFAULT NULL) RETURNS jsonb
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_export';
COMMENT ON FUNCTION @extschema@.dst_export(text) IS
  'The files of one lens or of all, as dst_apply takes them, certified answers included.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_export(text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_drop_lens(lens text, force boolean DEFAULT false) RETURNS void
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_drop_lens';
COMMENT ON FUNCTION @extschema@.dst_drop_lens(text, boolean) IS
  'Removes a lens. Without force, refuses one that has answers certified by INSERT or open reviews.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_drop_lens(text, boolean) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_draft(schema text) RETURNS jsonb
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_draft';
COMMENT ON FUNCTION @extschema@.dst_draft(text) IS
  'A first project for dst_apply, from the tables and views of a schema, or of several with commas between. Its lens is named after them.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_draft(text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_import(files jsonb, lens text) RETURNS jsonb
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_import';
COMMENT ON FUNCTION @extschema@.dst_import(jsonb, text) IS
  'A project for dst_apply, from dbt''s {"semantic_manifest.json": "file text"}. It keeps what was added to an earlier import, given beside it or stored.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_import(jsonb, text) FROM PUBLIC;
