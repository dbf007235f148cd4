-- Brings the foreign tables into line with the remote ones. It alters them in place, so that they
-- keep their grants and whatever depends on them.
--
-- They get no NOT NULL, which the planner would believe after the remote one was dropped, and no
-- ANALYZE, whose sample of one role's rows every asker could read in pg_stats.
DELETE FROM dst_sidecar.imported_table WHERE relation NOT IN (SELECT ftrelid FROM pg_foreign_table);

CREATE TEMP TABLE table_pair AS
SELECT t.*, relation, comments FROM remote_table AS t
FULL JOIN dst_sidecar.imported_table ON relation::oid = to_regclass(sql_name)::oid;

CREATE TEMP TABLE wanted_column AS
SELECT relation, table_id, place, c.name, pg_temp.type_sql(local_type, typmod) AS type,
  coalesce(local_collation, typcollation) AS collation_id,
  concat_ws(' COLLATE ', pg_temp.type_sql(local_type, typmod), local_collation::regcollation) AS declaration
FROM remote_column AS c JOIN table_pair ON id = table_id JOIN pg_type AS t ON t.oid = local_type;
CREATE INDEX ON wanted_column (table_id);
ANALYZE table_pair, wanted_column;

CREATE TEMP TABLE local_column AS
SELECT relation, attnum, attname AS name, format_type(atttypid, atttypmod) AS type, attcollation AS collation_id
FROM table_pair JOIN pg_attribute ON attrelid = relation WHERE id IS NOT NULL AND attnum > 0 AND NOT attisdropped;

CREATE TEMP TABLE retyped_column AS
SELECT relation, attnum, name, declaration FROM local_column AS l JOIN wanted_column AS w USING (relation, name)
WHERE (l.type, l.collation_id) <> (w.type, w.collation_id);

CREATE TEMP TABLE change AS
SELECT 1 AS step, 0 AS place, format('dropped table %s', relation) AS report, NULL::name AS schema,
  format('DROP FOREIGN TABLE %s', relation) AS statement
FROM table_pair WHERE id IS NULL
UNION ALL
SELECT 2, attnum, format('dropped column %s.%I', relation, name), NULL,
  format('ALTER FOREIGN TABLE %s DROP COLUMN %I', relation, name)
FROM local_column WHERE NOT EXISTS (SELECT FROM wanted_column AS w WHERE (w.relation, w.name) = (local_column.relation, local_column.name))
UNION ALL
SELECT 3, attnum, format('changed column %s.%I to %s', relation, name, declaration), NULL,
  format('ALTER FOREIGN TABLE %s ALTER COLUMN %I TYPE %s', relation, name, declaration)
FROM retyped_column
UNION ALL
SELECT 4, place, format('added column %s.%I', relation, name), NULL,
  format('ALTER FOREIGN TABLE %s ADD COLUMN %I %s', relation, name, declaration)
FROM wanted_column AS w
WHERE relation IS NOT NULL AND NOT EXISTS (SELECT FROM local_column AS l WHERE (l.relation, l.name) = (w.relation, w.name))
UNION ALL
SELECT 5, 0, format('added table %s', sql_name), schema,
  format('CREATE FOREIGN TABLE %1$s (%2$s) SERVER remote; GRANT SELECT ON %1$s TO dst_asker;'
         'INSERT INTO dst_sidecar.imported_table VALUES (%1$L)', sql_name,
    (SELECT string_agg(format('%I %s', w.name, declaration), ', ' ORDER BY place) FROM wanted_column AS w WHERE table_id = id))
FROM table_pair WHERE relation IS NULL;

DO $$
DECLARE
  one record;
  dependents text;
BEGIN
  CALL pg_temp.drop_views_in_the_way();
  FOR one IN SELECT * FROM change ORDER BY step, place, report LOOP
    IF one.schema IS NOT NULL THEN
      CALL pg_temp.need_schema(one.schema);
    END IF;
    EXECUTE one.statement;
  END LOOP;
  CALL pg_temp.restore_views();
  DELETE FROM dst_sidecar.imported_table WHERE relation NOT IN (SELECT ftrelid FROM pg_foreign_table);
  UPDATE table_pair SET relation = sql_name::regclass;
EXCEPTION WHEN dependent_objects_still_exist OR feature_not_supported THEN
  GET STACKED DIAGNOSTICS dependents = PG_EXCEPTION_DETAIL;
  RAISE '%', SQLERRM USING DETAIL = dependents, HINT = 'Change or drop what depends on it, and refresh again.';
END
$$;

-- A comment that was written here stays.
CREATE TEMP TABLE wanted_comment AS
SELECT relation, ''::name AS name, comment, comments ->> '' AS copied, obj_description(relation, 'pg_class') AS present
FROM table_pair WHERE id IS NOT NULL
UNION ALL
SELECT relation, c.name, c.comment, comments ->> c.name, col_description(relation, attnum)
FROM table_pair JOIN remote_column AS c ON table_id = id JOIN pg_attribute ON (attrelid, attname) = (relation, c.name);

SELECT format('COMMENT ON %s IS %L',
  CASE name WHEN '' THEN format('FOREIGN TABLE %s', relation) ELSE format('COLUMN %s.%I', relation, name) END, comment)
FROM wanted_comment WHERE present IS DISTINCT FROM comment AND (present IS NULL OR present = copied) \gexec

UPDATE dst_sidecar.imported_table AS i SET comments = w.comments
FROM (SELECT relation, jsonb_strip_nulls(jsonb_object_agg(name, comment)) AS comments FROM wanted_comment GROUP BY relation) AS w
WHERE w.relation = i.relation;

-- The planner's only other source of sizes is ANALYZE.
UPDATE pg_class SET reltuples = tuples, relpages = pages FROM table_pair WHERE oid = relation AND tuples > 0;
