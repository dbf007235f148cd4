
-- Finding out what may be asked. Public, like asking.

CREATE FUNCTION @extschema@.dst_describe(lens text DEFAULT NULL) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_describe';
COMMENT ON FUNCTION @extschema@.dst_describe(text) IS
  'All that the caller may ask of a lens, named as dst_query takes it. With no lens, the lenses that they may use.';

CREATE FUNCTION @extschema@.dst_values(field text, lens text, search text DEFAULT NULL)
  RETURNS TABLE (value text)
  LANGUAGE c VOLATILE ROWS 100 AS 'MODULE_PATHNAME', 'dst_values';
COMMENT ON FUNCTION @extschema@.dst_values(text, text, text) IS
  'A field''s distinct values, read live as the caller, sorted and at most 1,000. search keeps those that contain it, whatever the case and accents.';
