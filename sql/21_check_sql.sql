
-- Trying the guards -------------------------------------------------------------------------------

CREATE FUNCTION dst.check_sql(lens text, sql text, author text DEFAULT 'model',
                              OUT verdict text, OUT term text, OUT message text)
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_check_sql';
COMMENT ON FUNCTION dst.check_sql(text, text, text) IS
  'What the guards say of SQL from a model, a certifier or code: passed, ungoverned, or a reason. Runs nothing.';
REVOKE EXECUTE ON FUNCTION dst.check_sql(text, text, text) FROM PUBLIC;
