
-- The abstention gate -----------------------------------------------------------------------------

CREATE FUNCTION @extschema@.dst_can_inform(
  state jsonb, now timestamptz DEFAULT pg_catalog.now(), max_hours float8 DEFAULT 24,
  OUT ok boolean, OUT reason text
) LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_can_inform';
COMMENT ON FUNCTION @extschema@.dst_can_inform(jsonb, timestamptz, float8) IS
  'Whether a feed in this state has earned an answer, and why. Never raises.';

CREATE FUNCTION @extschema@.dst_line_visible(
  item jsonb, run_ok boolean, partial boolean, flag text DEFAULT 'price_fresh'
) RETURNS boolean
  LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_line_visible';
COMMENT ON FUNCTION @extschema@.dst_line_visible(jsonb, boolean, boolean, text) IS
  'Whether one line may be shown: never after a failed run, and after a partial one only if its flag is true.';

CREATE FUNCTION dst.good_data_time(state jsonb) RETURNS timestamptz
  LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_good_data_time';
COMMENT ON FUNCTION dst.good_data_time(jsonb) IS 'The data time of a feed''s state; NULL after a mass failure.';
REVOKE EXECUTE ON FUNCTION dst.good_data_time(jsonb) FROM PUBLIC;
