
-- Reviewers. The grant that lets a role rule on dst.review_queue also shows it its lenses' traces.

CREATE FUNCTION dst.may_review(lens text) RETURNS boolean
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT pg_has_role(extowner, 'USAGE')
      OR (lens IS NOT NULL AND dst.may_use(lens)
          AND has_any_column_privilege('dst.review_queue', 'UPDATE'))
  FROM pg_extension WHERE extname = 'dst'
$$;
COMMENT ON FUNCTION dst.may_review(text) IS
  'Whether the current user may use the lens and update dst.review_queue. With no lens, whether they own the extension.';
