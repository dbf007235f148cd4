-- Reads the remote catalog, in one statement, into remote_table, remote_column and remote_type.
-- It leaves out what dst_draft would: partitions, and what belongs to an extension.
CREATE TEMP TABLE remote_catalog AS
SELECT catalog FROM dst_sidecar.state, dst_sidecar.dblink(pg_temp.own_connection(), format($remote$
  SET LOCAL search_path = pg_catalog;
  WITH RECURSIVE relation AS (
    SELECT c.oid, nspname, relname
    FROM pg_class AS c JOIN pg_namespace AS n ON n.oid = relnamespace
    WHERE nspname !~ '^pg_' AND nspname NOT IN ('information_schema', 'dst', 'dst_sidecar')
      AND coalesce(nspname = ANY (%L::text[]), true)
      AND relkind IN ('r', 'p', 'v', 'm', 'f') AND NOT relispartition AND relispopulated
      AND has_schema_privilege(n.oid, 'USAGE') AND has_any_column_privilege(c.oid, 'SELECT')
      AND NOT EXISTS (SELECT FROM pg_depend WHERE classid = 'pg_class'::regclass AND objid = c.oid AND deptype = 'e')
      AND NOT EXISTS (SELECT FROM pg_inherits JOIN pg_class AS p ON p.oid = inhparent
                      WHERE inhrelid = c.oid AND p.relnatts = c.relnatts)
  ), part (whole, oid) AS (
    SELECT oid, oid FROM relation UNION SELECT whole, inhrelid FROM pg_inherits JOIN part ON inhparent = part.oid
  ), size AS (
    SELECT whole AS oid, sum(greatest(reltuples, 0)) AS tuples, least(sum(greatest(relpages, 0)), 2e9) AS pages
    FROM part JOIN pg_class USING (oid) WHERE relkind <> 'p' GROUP BY whole
  ), attribute AS (
    SELECT attrelid AS table_id, attnum AS place, attname AS name, atttypid AS type_id, atttypmod AS typmod,
      col_description(attrelid, attnum) AS comment,
      (SELECT to_jsonb(k) || jsonb_build_object('schema', nspname)
       FROM pg_collation AS k JOIN pg_namespace AS n ON n.oid = collnamespace
       WHERE k.oid = attcollation AND collname <> 'default') AS collated
    FROM pg_attribute JOIN relation ON relation.oid = attrelid WHERE attnum > 0 AND NOT attisdropped
  ), used (oid) AS (
    SELECT type_id FROM attribute
    UNION SELECT CASE WHEN typtype = 'd' THEN typbasetype ELSE typelem END FROM used JOIN pg_type USING (oid)
  ), type AS (
    SELECT t.oid AS id, nspname AS schema, typname AS name, typtype AS kind, typdelim AS delimiter,
      typbasetype AS base_id, typtypmod AS typmod,
      (SELECT e.oid FROM pg_type AS e WHERE e.oid = t.typelem AND e.typarray = t.oid) AS element_id,
      ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = t.oid ORDER BY enumsortorder) AS labels,
      (SELECT extname FROM pg_depend JOIN pg_extension AS x ON x.oid = refobjid
       WHERE classid = 'pg_type'::regclass AND objid = t.oid AND deptype = 'e') AS extension
    FROM used JOIN pg_type AS t USING (oid) JOIN pg_namespace AS n ON n.oid = typnamespace
  )
  SELECT json_build_object(
    'tables', ARRAY(SELECT json_build_object('id', oid, 'schema', nspname, 'name', relname, 'tuples', tuples,
                      'pages', pages, 'comment', obj_description(oid, 'pg_class'))
                    FROM relation LEFT JOIN size USING (oid)),
    'columns', ARRAY(SELECT to_json(attribute) FROM attribute),
    'types', ARRAY(SELECT to_json(type) FROM type))
$remote$, wanted_schemas)) AS remote (catalog json);

CREATE TEMP TABLE remote_table AS
SELECT t.*, format('%I.%I', schema, name) AS sql_name FROM remote_catalog, json_to_recordset(catalog -> 'tables')
  AS t (id oid, schema name, name name, tuples real, pages numeric, comment text);

-- local_type and local_collation are filled in by types.sql.
CREATE TEMP TABLE remote_column AS
SELECT c.* FROM remote_catalog, json_to_recordset(catalog -> 'columns')
  AS c (table_id oid, place int, name name, type_id oid, typmod int, comment text, collated jsonb,
        local_type oid, local_collation oid);
CREATE INDEX ON remote_column (table_id, name);

CREATE TEMP TABLE remote_type AS
SELECT t.* FROM remote_catalog, json_to_recordset(catalog -> 'types')
  AS t (id oid, schema name, name name, kind text, delimiter text, base_id oid, typmod int, element_id oid,
        labels text[], extension name, local_type oid);
CREATE INDEX ON remote_type (id);
ANALYZE remote_table, remote_column, remote_type;

DO $$
DECLARE
  missing text := (SELECT min(wanted) FROM dst_sidecar.state, unnest(wanted_schemas) AS wanted
                   WHERE wanted NOT IN (SELECT schema FROM remote_table));
BEGIN
  IF missing IS NOT NULL OR NOT EXISTS (SELECT FROM remote_table) THEN
    RAISE 'remote role "%" can read no table in %', pg_temp.login_of(current_user) ->> 'user',
      coalesce('schema "' || missing || '"', 'the database')
      USING HINT = 'It needs USAGE on the schema, and SELECT on its tables.';
  END IF;
END
$$;
