-- A column cannot change its type under a view, so such views are made again. This is read before
-- any type is set aside, while their text still has the names that it must have afterwards.
CREATE TEMP TABLE saved_view AS
SELECT c.oid AS id, c.oid::regclass::text AS sql_name, NULL::int AS depth,
  format('CREATE VIEW %1$s %2$s AS %3$s ALTER VIEW %1$s OWNER TO %4$s; COMMENT ON VIEW %1$s IS %5$L;',
    c.oid::regclass, 'WITH (' || array_to_string(reloptions, ', ') || ')', pg_get_viewdef(c.oid),
    relowner::regrole, obj_description(c.oid, 'pg_class'))
  || concat((SELECT string_agg(format('COMMENT ON COLUMN %s.%I IS %L;', c.oid::regclass, attname,
                                      col_description(c.oid, attnum)), '')
             FROM pg_attribute WHERE attrelid = c.oid)) AS creation,
  (SELECT string_agg(format('GRANT %s %s ON %s TO %s %s;', privilege_type, '(' || quote_ident(attname) || ')',
      c.oid::regclass, coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC'),
      CASE WHEN is_grantable THEN 'WITH GRANT OPTION' END), '')
   FROM (SELECT NULL, relacl UNION ALL SELECT attname, attacl FROM pg_attribute WHERE attrelid = c.oid)
     AS part (attname, acl), aclexplode(acl)
   WHERE grantee <> relowner) AS grants
FROM pg_class AS c
WHERE relkind = 'v' AND relpersistence <> 't'
  AND relnamespace NOT IN ('pg_catalog'::regnamespace, 'information_schema'::regnamespace, 'dst'::regnamespace)
  -- Its triggers, rules or defaults would be lost, so such a view stops the refresh.
  AND NOT EXISTS (SELECT FROM pg_depend WHERE (refclassid, refobjid) = (c.tableoid, c.oid) AND deptype = 'a');

-- Those that read the columns of retyped_column, and those that read them.
CREATE PROCEDURE pg_temp.drop_views_in_the_way() LANGUAGE plpgsql AS $$
DECLARE
  view text;
BEGIN
  WITH RECURSIVE reader (id, attnum, depth) AS (
    SELECT relation::oid, attnum::int, 0 FROM retyped_column
    UNION SELECT ev_class, NULL, depth + 1 FROM reader
    JOIN pg_depend ON (refclassid, refobjid) = ('pg_class'::regclass, id) AND refobjsubid = coalesce(attnum, refobjsubid)
    JOIN pg_rewrite AS r ON (r.tableoid, r.oid) = (classid, objid) WHERE ev_class <> id
  ) CYCLE id SET is_cycle USING path
  UPDATE saved_view AS v SET depth = (SELECT max(depth) FROM reader WHERE reader.id = v.id);
  FOR view IN SELECT sql_name FROM saved_view WHERE depth > 0 ORDER BY depth DESC LOOP
    EXECUTE format('DROP VIEW %s', view);
  END LOOP;
END
$$;

CREATE PROCEDURE pg_temp.restore_views() LANGUAGE plpgsql AS $$
DECLARE
  view saved_view;
BEGIN
  FOR view IN SELECT * FROM saved_view WHERE depth > 0 ORDER BY depth LOOP
    EXECUTE view.creation;
    -- Default privileges may have given more than it had.
    EXECUTE concat((SELECT string_agg(format('REVOKE ALL ON %s FROM %s;', view.sql_name,
                                             coalesce(nullif(grantee, 0)::regrole::text, 'PUBLIC')), '')
                    FROM pg_class, aclexplode(relacl) WHERE oid = view.sql_name::regclass AND grantee <> relowner),
                   view.grants);
  END LOOP;
EXCEPTION WHEN OTHERS THEN
  RAISE 'view % does not fit the new types of its columns: %', view.sql_name, SQLERRM;
END
$$;
