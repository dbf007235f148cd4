
-- Allowed functions -------------------------------------------------------------------------------

CREATE TABLE dst.allowed_function (signature text PRIMARY KEY);
COMMENT ON TABLE dst.allowed_function IS 'Your own functions that certified or model-written SQL may call.';
COMMENT ON COLUMN dst.allowed_function.signature IS 'A function and its argument types, such as public.vat(numeric).';
SELECT pg_catalog.pg_extension_config_dump('dst.allowed_function', '');

CREATE FUNCTION dst.qualify_signature() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_qualify_signature';
COMMENT ON FUNCTION dst.qualify_signature() IS 'Spells out an allowed function''s schema and argument types.';
REVOKE EXECUTE ON FUNCTION dst.qualify_signature() FROM PUBLIC;

CREATE TRIGGER qualify_signature BEFORE INSERT OR UPDATE ON dst.allowed_function
  FOR EACH ROW EXECUTE FUNCTION dst.qualify_signature();
