
-- Value dictionaries ------------------------------------------------------------------------------

CREATE TABLE dst.stored_dictionary (
  lens text NOT NULL,
  entity text NOT NULL,
  member text NOT NULL,
  n_values integer NOT NULL,
  complete boolean NOT NULL,
  source text NOT NULL,
  same_for_all boolean NOT NULL,
  read_schemas text[] NOT NULL,
  read_tables text[] NOT NULL,
  read_columns text[] NOT NULL,
  probed_at timestamptz NOT NULL,
  write_mark text NOT NULL DEFAULT '',
  PRIMARY KEY (lens, entity, member)
);
COMMENT ON TABLE dst.stored_dictionary IS 'One row for each column that dst_probe has read. Read them through dst.value_dictionary.';
COMMENT ON COLUMN dst.stored_dictionary.source IS 'What the values were read from. An apply that changes it drops the dictionary.';
COMMENT ON COLUMN dst.stored_dictionary.same_for_all IS 'False if the read calls a function whose result may depend on who calls it.';
COMMENT ON COLUMN dst.stored_dictionary.read_columns IS 'With read_schemas and read_tables: the columns that a caller must be allowed to read.';
COMMENT ON COLUMN dst.stored_dictionary.write_mark IS 'The server''s count of writes to the tables read, at the probe. Empty if it is not known.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_dictionary', '');

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.stored_dictionary
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_dictionary ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE TABLE dst.stored_value (
  key bigint NOT NULL,
  other_name boolean NOT NULL,
  lens text NOT NULL,
  entity text NOT NULL,
  member text NOT NULL,
  value text NOT NULL
);
-- It has no key, and its rows could not otherwise be deleted once it is published.
ALTER TABLE dst.stored_value REPLICA IDENTITY FULL;
-- The second does not start with lens, so that a lookup by key can never be planned through it.
CREATE INDEX stored_value_by_key ON dst.stored_value (key, lens);
CREATE INDEX stored_value_by_dictionary ON dst.stored_value (member, entity, lens);
COMMENT ON TABLE dst.stored_value IS 'The values of each dictionary, once for each name that finds them.';
COMMENT ON COLUMN dst.stored_value.key IS 'A hash of the name without case, accents or punctuation.';
COMMENT ON COLUMN dst.stored_value.other_name IS 'The name is a country''s code, adjective or other name.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_value', '');

CREATE FUNCTION dst.may_see_dictionary(lens text, entity text, member text) RETURNS boolean
  LANGUAGE c STABLE STRICT AS 'MODULE_PATHNAME', 'dst_may_see_dictionary';
COMMENT ON FUNCTION dst.may_see_dictionary(text, text, text) IS
  'Whether the current user may use the lens and is sure to see every row that the dictionary was read from.';

CREATE VIEW dst.value_dictionary WITH (security_barrier) AS
  SELECT d.lens, d.entity, d.member AS column_name, v.value, d.n_values, d.complete, d.probed_at
  FROM dst.stored_dictionary AS d
  JOIN dst.stored_value AS v USING (lens, entity, member)
  WHERE NOT v.other_name AND dst.may_see_dictionary(d.lens, d.entity, d.member);
COMMENT ON VIEW dst.value_dictionary IS
  'The values that dst_probe saved. It leaves out columns of which the current user may see less than the prober saw.';
COMMENT ON COLUMN dst.value_dictionary.lens IS 'The lens.';
COMMENT ON COLUMN dst.value_dictionary.entity IS 'The entity.';
COMMENT ON COLUMN dst.value_dictionary.column_name IS 'The field or dimension.';
COMMENT ON COLUMN dst.value_dictionary.value IS 'One value, as it is stored.';
COMMENT ON COLUMN dst.value_dictionary.n_values IS 'How many values were saved for the column.';
COMMENT ON COLUMN dst.value_dictionary.complete IS 'Whether those were all the values that it held.';
COMMENT ON COLUMN dst.value_dictionary.probed_at IS 'When the column was read.';
GRANT SELECT ON dst.value_dictionary TO PUBLIC;

CREATE FUNCTION @extschema@.dst_probe(lens text DEFAULT NULL)
  RETURNS TABLE (entity text, column_name text, n_values integer, complete boolean)
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_probe';
COMMENT ON FUNCTION @extschema@.dst_probe(text) IS
  'Saves the value dictionaries of one lens, or of all that the caller may use, and checks joins that no unique index proves.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_probe(text) FROM PUBLIC;
