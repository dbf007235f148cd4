-- Drafts the lens, unless somebody has edited it or added to it, and probes.
CREATE FUNCTION pg_temp.schemas_to_draft() RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  schemas text[] := ARRAY(SELECT DISTINCT nspname FROM dst_sidecar.imported_table
                          JOIN pg_class AS c ON c.oid = relation JOIN pg_namespace AS n ON n.oid = relnamespace ORDER BY 1);
  unlistable text[] := ARRAY(SELECT name FROM unnest(schemas) AS name WHERE name ~ ',|^\s|\s$');
  schema text;
BEGIN
  FOREACH schema IN ARRAY unlistable LOOP
    EXIT WHEN cardinality(schemas) = 1;
    RAISE WARNING 'schema "%" cannot be drafted together with others', schema USING HINT = 'Draft it with dst_draft.';
    schemas := array_remove(schemas, schema);
  END LOOP;
  RETURN array_to_string(schemas, ',');
END
$$;

-- A draft is named after its schemas, but clients know the lens by the name that it first had.
CREATE PROCEDURE pg_temp.draft(lens text) LANGUAGE plpgsql AS $$
DECLARE
  files jsonb := public.dst_draft(pg_temp.schemas_to_draft());
  path text := (SELECT key FROM jsonb_object_keys(files) AS key WHERE key ~ '(^|/)lens\.yaml$');
  -- The draft ends with comments on how to let roles in.
  body text := regexp_replace(files ->> path, '(\n#[^\n]*)*\n$', E'\naccess: {allow: [{group: dst_asker}]}\n');
BEGIN
  IF lens IS NOT NULL THEN
    body := format(E'name: %s\n', to_json(lens)) || regexp_replace(body, '^name: .*\n', '', 'n');
  END IF;
  PERFORM public.dst_apply(files || jsonb_build_object(path, body));
  UPDATE dst_sidecar.state SET drafted_files = public.dst_export(), lens = (SELECT name FROM dst.lens);
END
$$;

CREATE PROCEDURE pg_temp.check_lenses() LANGUAGE plpgsql AS $$
DECLARE
  lens text;
  faults text;
BEGIN
  FOR lens IN SELECT name FROM dst.lens ORDER BY 1 LOOP
    BEGIN
      PERFORM public.dst_apply(public.dst_export(lens), dry_run => true);
    EXCEPTION WHEN OTHERS THEN
      GET STACKED DIAGNOSTICS faults = PG_EXCEPTION_DETAIL;
      RAISE WARNING 'lens "%" no longer fits its tables: %', lens, concat_ws(E'\n', SQLERRM, nullif(faults, ''))
        USING HINT = 'Questions that avoid these are still answered. Pull its files with dst-project, correct them and push.';
    END;
  END LOOP;
END
$$;

SELECT coalesce(lens, '') AS lens, drafted_files IS NULL OR drafted_files = public.dst_export() AS is_unedited
FROM dst_sidecar.state \gset
\if :is_unedited
  CALL pg_temp.draft(nullif(:'lens', ''));
\else
  \echo The lenses have been edited, so they are kept as they are.
  CALL pg_temp.check_lenses();
\endif
SELECT count(*) AS dictionaries FROM public.dst_probe() \gset
