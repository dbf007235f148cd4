
-- Roles -------------------------------------------------------------------------------------------
-- A name can pass to another role, and an OID does not outlive a dump. Unlike regrole, this type
-- restores where the role is missing, and never dumps a dropped role as a number.

CREATE TYPE dst.role_id;

CREATE FUNCTION dst.role_id_in(name cstring) RETURNS dst.role_id
  LANGUAGE c STABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_role_id_in';
COMMENT ON FUNCTION dst.role_id_in(cstring) IS 'The role that has this name now, or else nobody.';

CREATE FUNCTION dst.role_id_out(role dst.role_id) RETURNS cstring
  LANGUAGE c STABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_role_id_out';
COMMENT ON FUNCTION dst.role_id_out(dst.role_id) IS 'The name that the role has now; empty if it is gone.';

CREATE TYPE dst.role_id (INPUT = dst.role_id_in, OUTPUT = dst.role_id_out, LIKE = oid);
COMMENT ON TYPE dst.role_id IS 'A role, stored by OID and written by name.';
CREATE CAST (dst.role_id AS oid) WITHOUT FUNCTION AS IMPLICIT;

CREATE FUNCTION dst.identify_role() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_identify_role';
COMMENT ON FUNCTION dst.identify_role() IS 'Fills in a missing role_id from the name in the given column.';
REVOKE EXECUTE ON FUNCTION dst.identify_role() FROM PUBLIC;

-- GRANT ON ALL FUNCTIONS leaves the same entries as a grant by name, on every function. So it shows
-- on two that nobody has cause to grant: one works only for the owner, and the other is public.
CREATE FUNCTION dst.blanket_grantees() RETURNS SETOF oid
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT grantee
  FROM pg_extension JOIN pg_proc ON (pronamespace, proowner) = (extnamespace, extowner),
       aclexplode(coalesce(proacl, acldefault('f', proowner)))
  WHERE extname = 'dst' AND proname IN ('dst_feed_revoke', 'dst_line_visible') AND grantee <> proowner
  GROUP BY grantee HAVING count(DISTINCT proname) = 2
$$;
COMMENT ON FUNCTION dst.blanket_grantees() IS 'The roles that were granted all of dst''s functions at once; 0 is PUBLIC.';
GRANT EXECUTE ON FUNCTION dst.blanket_grantees() TO PUBLIC;

CREATE FUNCTION dst.granted_by_name(function_oid oid) RETURNS boolean
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT pg_has_role(proowner, 'USAGE') OR EXISTS (
    SELECT FROM aclexplode(proacl)
    WHERE (grantee = 0 OR pg_has_role(grantee, 'USAGE'))
      AND NOT ARRAY[grantee, grantor] && ARRAY(SELECT dst.blanket_grantees()))
  FROM pg_proc WHERE oid = function_oid
$$;
COMMENT ON FUNCTION dst.granted_by_name(oid) IS 'Whether the current user may call the function by more than a blanket grant.';
GRANT EXECUTE ON FUNCTION dst.granted_by_name(oid) TO PUBLIC;
