-- The rows of a query in the order of their text, or else its SQLSTATE, and whether it has a hint.
CREATE FUNCTION read(query text) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  line record;
  lines text[] := '{}';
  hint text;
BEGIN
  FOR line IN EXECUTE query LOOP
    lines := lines || translate(line::text, '()"', '');
  END LOOP;
  RETURN array_to_string(ARRAY(SELECT one FROM unnest(lines) AS one ORDER BY one COLLATE "C"), '; ');
EXCEPTION WHEN OTHERS THEN
  GET STACKED DIAGNOSTICS hint = pg_exception_hint;
  RETURN SQLSTATE || CASE hint WHEN '' THEN ' with no hint' ELSE '' END;
END
$$;

-- Applies the project again, with one change to a file.
CREATE PROCEDURE edit(path text, old text, new text) LANGUAGE sql AS $$
  SELECT count(*) FROM dst_apply((SELECT files || jsonb_build_object(path, replace(files ->> path, old, new))
                                  FROM dst_export() AS files))
$$;
