-- One refresh of the tables. Run it after login.sql, in a transaction.
SET LOCAL lock_timeout = '1min';
\ir remote_catalog.sql
\ir views.sql
\ir types.sql
\ir tables.sql

SELECT format('ALTER DATABASE sidecar SET search_path = %s', concat_ws(', ', 'public',
  (SELECT string_agg(DISTINCT quote_ident(schema), ', ') FROM remote_table WHERE schema <> 'public')))
FROM dst_sidecar.state WHERE refreshed_at IS NULL \gexec

SELECT report FROM change, dst_sidecar.state WHERE refreshed_at IS NOT NULL ORDER BY step, report;
SELECT format('Imported %s %s of %s.', count(*), CASE count(*) WHEN 1 THEN 'table' ELSE 'tables' END, pg_temp.address())
FROM remote_table;
UPDATE dst_sidecar.state SET refreshed_at = now();
