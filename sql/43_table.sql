
-- A lens as a table -------------------------------------------------------------------------------
-- Each such table is a view of dst.lens_table, so that every tool lists it and DROP VIEW leaves
-- nothing behind. Its columns are calls that the planner hands to dst. They are parallel unsafe,
-- which keeps the caller's plan out of parallel mode, where dst could start no query of its own.

CREATE FUNCTION dst.table_handler() RETURNS fdw_handler
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_table_handler';
COMMENT ON FUNCTION dst.table_handler() IS 'The handler of the foreign-data wrapper dst.';

CREATE FOREIGN DATA WRAPPER dst HANDLER dst.table_handler;
COMMENT ON FOREIGN DATA WRAPPER dst IS 'Computes a lens''s metrics for the groups of a query.';

CREATE SERVER dst FOREIGN DATA WRAPPER dst;
COMMENT ON SERVER dst IS 'Holds dst.lens_table.';

CREATE FOREIGN TABLE dst.lens_table (lens text) SERVER dst;
COMMENT ON FOREIGN TABLE dst.lens_table IS 'What the views of dst_create_table read. It holds nothing.';
COMMENT ON COLUMN dst.lens_table.lens IS 'The lens that a view is of.';
GRANT SELECT ON dst.lens_table TO PUBLIC;

CREATE FUNCTION dst.table_field(lens text, path text, type anyelement) RETURNS anyelement
  LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'dst_refuse_rows';
COMMENT ON FUNCTION dst.table_field(text, text, anyelement) IS 'A dimension or a date, as a column of a lens''s table.';

CREATE FUNCTION dst.table_metric(lens text, path text, type anyelement) RETURNS anyelement
  LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'dst_refuse_rows';
COMMENT ON FUNCTION dst.table_metric(text, text, anyelement) IS 'A metric, as a column of a lens''s table.';

CREATE FUNCTION dst.refuse_rows(anyelement, anyelement) RETURNS anyelement
  LANGUAGE c STABLE AS 'MODULE_PATHNAME', 'dst_refuse_rows';
COMMENT ON FUNCTION dst.refuse_rows(anyelement, anyelement) IS 'Raises an error where measure() meets rows.';

CREATE AGGREGATE @extschema@.measure(anyelement) (SFUNC = dst.refuse_rows, STYPE = anyelement);
COMMENT ON AGGREGATE @extschema@.measure(anyelement) IS
  'A metric of a lens''s table for each group, as sum() gives it, and for a metric of any type.';

CREATE FUNCTION @extschema@.dst_create_table(name text, lens text) RETURNS regclass
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_create_table';
COMMENT ON FUNCTION @extschema@.dst_create_table(text, text) IS
  'Creates a view with a column for each metric, dimension and date of a lens. Grouping it computes the metrics for those groups, as the reader.';
