
-- Default privileges ------------------------------------------------------------------------------

CREATE FUNCTION dst.default_grants(first_new oid)
  RETURNS TABLE (catalog oid, object oid, object_name name, is_new boolean, holder oid, privilege text)
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  WITH dst_object AS (
    SELECT classid, objid, extowner, kind, name, acl, is_public, witness,
           (objid >= first_new AND age(member.xmin) <= 0) IS TRUE AS is_new
    FROM pg_extension
    JOIN pg_depend AS member ON (refclassid, refobjid, deptype) = (pg_extension.tableoid, pg_extension.oid, 'e'),
    -- A default reached every object of its kind, so it is also on a witness that has no use.
    LATERAL (
      SELECT CASE relkind WHEN 'S' THEN 'S' ELSE 'r' END, relname, relacl,
             relkind = 'f' OR reloptions @> '{security_barrier=true}' AND relname NOT IN ('certified_answer', 'review_queue'),
             CASE relkind WHEN 'S' THEN relacl
                  ELSE (SELECT relacl FROM pg_class WHERE oid = 'dst.queued_trace'::regclass) END
      FROM pg_class WHERE (tableoid, oid) = (classid, objid)
      UNION ALL
      SELECT 'f', proname, proacl, true,
             (SELECT proacl FROM pg_proc WHERE (pronamespace, proowner) = (own.pronamespace, extowner)
                AND proname IN ('cascade_delete', 'dst_feed_revoke') ORDER BY proname DESC LIMIT 1)
      FROM pg_proc AS own WHERE (tableoid, oid) = (classid, objid)
        AND (classid, objid) IN (SELECT classoid, objoid FROM pg_init_privs) -- The rest are public.
      UNION ALL
      SELECT 'n', nspname, nspacl, true, nspacl FROM pg_namespace WHERE (tableoid, oid) = (classid, objid)
    ) AS described (kind, name, acl, is_public, witness)
    WHERE extname = 'dst')
  SELECT DISTINCT classid, objid, name, is_new, given.grantee, given.privilege_type
  FROM dst_object, aclexplode(acl) AS given
  WHERE given.grantee <> extowner
    AND (given.grantee = 0 AND is_public AND given.privilege_type IN ('SELECT', 'EXECUTE', 'USAGE')) IS NOT TRUE
    AND (is_new OR (given.grantee, given.privilege_type) IN (
      SELECT grantee, privilege_type FROM aclexplode(witness)
      INTERSECT (
        SELECT grantee, privilege_type FROM pg_default_acl, aclexplode(defaclacl)
        WHERE (defaclrole, defaclnamespace, defaclobjtype::text) = (extowner, 0, kind)
        UNION
        SELECT grantee, privilege_type FROM pg_init_privs, aclexplode(initprivs)
        WHERE (classoid, objoid) = (classid, CASE kind WHEN 'r' THEN 'dst.lens'::regclass ELSE objid END))))
$$;
COMMENT ON FUNCTION dst.default_grants(oid) IS
  'What default privileges gave on dst''s objects. The running script made those from first_new on.';
REVOKE EXECUTE ON FUNCTION dst.default_grants(oid) FROM PUBLIC;

CREATE FUNCTION dst.revoke_default_grants(first_new oid) RETURNS void
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
DECLARE
  given record;
  also_named boolean;
  initial aclitem[];
BEGIN
  FOR given IN
    SELECT *, CASE holder WHEN 0 THEN 'public' ELSE pg_get_userbyid(holder) END AS role
    FROM dst.default_grants(first_new), pg_identify_object(catalog, object, 0)
    ORDER BY privilege = 'SELECT'
  LOOP
    -- A certifier, a reviewer or a feed's loader was granted these by name as well.
    also_named := CASE
      WHEN given.is_new THEN false
      WHEN given.object_name IN ('certified_answer', 'review_queue') AND given.privilege = 'SELECT'
        THEN has_any_column_privilege(given.role, given.object, 'INSERT, UPDATE')
      ELSE given.object_name IN ('granted_feeds', 'dst_feed_report', 'dst_feed_run', 'dst_feed_begin', 'dst_feed_end')
        AND given.holder IN (SELECT role_id FROM dst.stored_feed_grant WHERE role_id <> 0)
    END;
    initial := ARRAY(
      SELECT item FROM pg_init_privs, unnest(initprivs) AS item
      WHERE (classoid, objoid, objsubid) = (given.catalog, given.object, 0)
        AND NOT EXISTS (SELECT FROM aclexplode(ARRAY[item]) WHERE grantee = nullif(given.holder, 0)));
    IF NOT also_named THEN
      EXECUTE format('REVOKE %s ON %s %s FROM %I CASCADE', given.privilege,
                     regexp_replace(given.type, 'view|foreign table', 'table'), given.identity, given.role);
    END IF;
    CONTINUE WHEN given.is_new;

    -- In a script, REVOKE records all that is left as the extension's own doing, and pg_dump would
    -- then leave out the grants that were made by name.
    UPDATE pg_init_privs SET initprivs = initial
    WHERE (classoid, objoid, objsubid) = (given.catalog, given.object, 0);
    DELETE FROM pg_init_privs WHERE (classoid, objoid, initprivs) = (given.catalog, given.object, '{}');
    DELETE FROM pg_shdepend
    WHERE (classid, objid, objsubid, deptype) = (given.catalog, given.object, 0, 'i')
      AND dbid = (SELECT oid FROM pg_database WHERE datname = current_database())
      AND NOT EXISTS (SELECT FROM unnest(initial) AS item, aclexplode(ARRAY[item]) WHERE grantee = refobjid);
  END LOOP;
END
$$;
COMMENT ON FUNCTION dst.revoke_default_grants(oid) IS 'Takes back what dst.default_grants lists. Each script ends with it.';
REVOKE EXECUTE ON FUNCTION dst.revoke_default_grants(oid) FROM PUBLIC;

-- A dump of 0.1.0 grants the private tables as if by name, and only then sets the defaults that
-- gave them. It knows no dst.ruling, and a restore checks no function bodies.
CREATE FUNCTION dst.revoke_restored_defaults() RETURNS event_trigger
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  IF current_setting('check_function_bodies') = 'off' AND current_setting('is_superuser') = 'on' THEN
    PERFORM dst.revoke_default_grants(NULL) WHERE EXISTS (
      SELECT grantee FROM pg_class, aclexplode(relacl) WHERE oid = 'dst.queued_trace'::regclass AND grantee <> relowner
      EXCEPT SELECT grantee FROM pg_class, aclexplode(relacl) WHERE oid = 'dst.ruling'::regclass);
  END IF;
END
$$;
COMMENT ON FUNCTION dst.revoke_restored_defaults() IS 'Takes back the default privileges that a dump of 0.1.0 brings.';
REVOKE EXECUTE ON FUNCTION dst.revoke_restored_defaults() FROM PUBLIC;

CREATE EVENT TRIGGER dst_restored_defaults ON ddl_command_end WHEN TAG IN ('ALTER DEFAULT PRIVILEGES')
  EXECUTE FUNCTION dst.revoke_restored_defaults();
ALTER EVENT TRIGGER dst_restored_defaults ENABLE ALWAYS;
COMMENT ON EVENT TRIGGER dst_restored_defaults IS 'Keeps a restore from opening dst''s private tables.';

SELECT dst.revoke_default_grants(0);
