
-- Asking. All of it is public: a lens's access list and the caller's own grants decide the rest.

CREATE FUNCTION @extschema@.dst_ask(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL, follows text DEFAULT NULL
) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_ask';
COMMENT ON FUNCTION @extschema@.dst_ask(text, text, timestamptz, text) IS
  'Answers a question, or says why not. With no lens the router picks one; as_of pins "today"; follows is the previous response''s reading.';

CREATE FUNCTION @extschema@.dst_query(
  request jsonb, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_query';
COMMENT ON FUNCTION @extschema@.dst_query(jsonb, text, timestamptz) IS
  'As dst_ask, for a request in JSON: metrics, group_by, where and the like, or the plan of dst_explain.';

CREATE FUNCTION @extschema@.dst_explain(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_explain';
COMMENT ON FUNCTION @extschema@.dst_explain(text, text, timestamptz) IS
  'How a question is read, its SQL, and the column_definitions for dst_rows. Runs no query.';

CREATE FUNCTION @extschema@.dst_show(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS text
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_show';
COMMENT ON FUNCTION @extschema@.dst_show(text, text, timestamptz) IS
  'The response of dst_ask, laid out for a terminal.';

CREATE FUNCTION @extschema@.dst_then(question text) RETURNS text
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_then';
COMMENT ON FUNCTION @extschema@.dst_then(text) IS
  'As dst_show, following on from this connection''s last question or replying to its clarification.';

CREATE FUNCTION @extschema@.dst_rows(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS SETOF record
  LANGUAGE c VOLATILE ROWS 100 AS 'MODULE_PATHNAME', 'dst_rows';
COMMENT ON FUNCTION @extschema@.dst_rows(text, text, timestamptz) IS
  'An answer''s rows, typed. Raises YD001 for a clarification, YD002 refused, YD003 declined, YD004 data_blind, YD005 error and YD006 cut off.';

CREATE FUNCTION dst.view_rows(question text, lens text, max_rows integer) RETURNS SETOF record
  LANGUAGE c VOLATILE ROWS 100 AS 'MODULE_PATHNAME', 'dst_view_rows';
COMMENT ON FUNCTION dst.view_rows(text, text, integer) IS
  'What a view made by dst_create_view reads: dst_rows, with a row cap of its own.';

CREATE FUNCTION @extschema@.dst_create_view(
  name text, question text, lens text DEFAULT NULL, max_rows integer DEFAULT NULL
) RETURNS regclass
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_create_view';
COMMENT ON FUNCTION @extschema@.dst_create_view(text, text, text, integer) IS
  'Creates a view that asks the question, as its reader, each time it is read. max_rows stands in for dst.max_rows.';
