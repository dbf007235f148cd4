-- Whether an answer has a reference's rows. Rows are a JSON array of arrays.
CREATE SCHEMA corpus;

-- Numbers are rounded so that near ones sort alike, and midnight is its day.
CREATE FUNCTION corpus.plain(cell jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE
RETURN CASE jsonb_typeof(cell)
  WHEN 'number' THEN to_jsonb(round(cell::numeric, 7))
  WHEN 'string' THEN to_jsonb(regexp_replace(cell #>> '{}', '^([\d-]{10})T00:00:00.*', '\1'))
  ELSE cell END;

CREATE FUNCTION corpus.reference_rows(query text) RETURNS jsonb LANGUAGE plpgsql AS $$
DECLARE
  result jsonb;
BEGIN
  EXECUTE format('SELECT jsonb_agg((SELECT jsonb_agg(corpus.plain(value::jsonb) ORDER BY ordinality)
                                    FROM json_each(row_to_json(found)) WITH ORDINALITY))
                  FROM (%s) AS found', query) INTO result;
  RETURN coalesce(result, '[]');
END $$;

-- An interval becomes three columns, so a reference may give it in days, hours or minutes.
CREATE FUNCTION corpus.answer_rows(response jsonb) RETURNS jsonb LANGUAGE sql
RETURN (
  SELECT coalesce(jsonb_agg((
    SELECT jsonb_agg(corpus.plain(CASE WHEN seconds IS NULL THEN cell
      ELSE coalesce(to_jsonb(extract(epoch FROM (cell #>> '{}')::interval) / seconds), 'null') END)
      ORDER BY n, seconds)
    FROM jsonb_array_elements(cells) WITH ORDINALITY AS listed (cell, n)
    LEFT JOIN unnest('{86400,3600,60}'::int[]) AS seconds
      ON response -> 'column_types' ->> n::int - 1 = 'interval') ORDER BY place), '[]')
  FROM jsonb_array_elements(response -> 'rows') WITH ORDINALITY AS given (cells, place));

-- The cells of the columns `picked`, which count from 0, row after row.
CREATE FUNCTION corpus.cells(all_rows jsonb, picked int[], sorted boolean) RETURNS jsonb[]
LANGUAGE sql IMMUTABLE
RETURN ARRAY(
  SELECT unnest(kept) FROM (
    SELECT ARRAY(SELECT cells -> n FROM unnest(picked) AS n) AS kept, place
    FROM jsonb_array_elements(all_rows) WITH ORDINALITY AS given (cells, place)) AS narrowed
  ORDER BY CASE WHEN sorted THEN kept END, place);

CREATE FUNCTION corpus.same_cells(these jsonb[], those jsonb[]) RETURNS boolean
LANGUAGE sql IMMUTABLE
RETURN NOT EXISTS (
  SELECT FROM unnest(these, those) AS pair (a, b)
  WHERE CASE WHEN jsonb_typeof(a) = 'number' AND jsonb_typeof(b) = 'number'
             THEN abs(a::numeric - b::numeric) > 1e-6 * greatest(1, abs(a::numeric))
             ELSE a IS DISTINCT FROM b END);

-- Tries each way to give every column of the reference its own column of the answer.
CREATE FUNCTION corpus.same_rows(expected jsonb, got jsonb, ordered boolean) RETURNS boolean
LANGUAGE plpgsql AS $$
DECLARE
  width int := jsonb_array_length(expected -> 0);
BEGIN
  IF jsonb_array_length(expected) <> jsonb_array_length(got) THEN RETURN false; END IF;
  RETURN EXISTS (
    WITH RECURSIVE alike AS MATERIALIZED (
      SELECT wanted, given
      FROM generate_series(0, width - 1) AS wanted,
           generate_series(0, jsonb_array_length(got -> 0) - 1) AS given,
           LATERAL (SELECT NOT (ordered AND wanted = width - 1)) AS free (sorted)
      WHERE corpus.same_cells(corpus.cells(expected, ARRAY[wanted], sorted),
                              corpus.cells(got, ARRAY[given], sorted))
    ), choice (picked) AS (
      SELECT '{}'::int[]
      UNION ALL
      SELECT picked || given FROM choice JOIN alike
        ON wanted = cardinality(picked) AND given <> ALL (picked))
    SELECT FROM choice
    WHERE cardinality(picked) = width
      AND corpus.same_cells(corpus.cells(expected, ARRAY(SELECT generate_series(0, width - 1)), true),
                            corpus.cells(got, picked, true)));
END $$;

-- An empty bucket is a row with a day in it, and no figure but 0.
CREATE FUNCTION corpus.without_empty_buckets(all_rows jsonb) RETURNS jsonb LANGUAGE sql IMMUTABLE
RETURN (
  SELECT coalesce(jsonb_agg(cells ORDER BY place), '[]')
  FROM jsonb_array_elements(all_rows) WITH ORDINALITY AS given (cells, place)
  WHERE NOT cells @? '$[*] ? (@ like_regex "^\\d{4}-\\d\\d-\\d\\d$")'
     OR cells @? '$[*] ? (@.type() == "number" && @ != 0)');

CREATE FUNCTION corpus.matches(expected jsonb, got jsonb, ordered boolean) RETURNS boolean
LANGUAGE sql
RETURN corpus.same_rows(expected, got, ordered)
    OR (corpus.without_empty_buckets(expected) = expected
        AND corpus.same_rows(expected, corpus.without_empty_buckets(got), ordered));
