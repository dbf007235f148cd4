-- Applies the example project to a shop that is already there. Run it from the top of the tree.
\set ON_ERROR_STOP on
SET client_min_messages = warning;
CREATE EXTENSION IF NOT EXISTS dst;

-- The client reads the files, so the server need not see them. Each line is "path base64".
\set project `cd lenses && find * -type f | while read -r file; do echo "$file $(base64 <"$file" | tr -d '\n')"; done`
SELECT count(*) AS changes FROM dst_apply((
  SELECT jsonb_object_agg(split_part(line, ' ', 1),
                          convert_from(decode(split_part(line, ' ', 2), 'base64'), 'UTF8'))
  FROM string_to_table(:'project', E'\n') AS line
)) \gset
\unset project

SELECT count(*) AS dictionaries FROM dst_probe() \gset

-- A real price scan would report this at the end of each run.
SELECT dst_feed_report('price_scan', jsonb_build_object('generated_at', now())) AS reported \gset
RESET client_min_messages;
