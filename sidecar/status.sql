-- What `dst-sidecar status` says of a running sidecar. It fails if the remote server does not answer.
SELECT format('reads: %s, as %s', pg_temp.address(), pg_temp.login_of('sidecar') ->> 'user');
SELECT format('tables: %s, refreshed at %s', (SELECT count(*) FROM dst_sidecar.imported_table), refreshed_at::timestamptz(0))
FROM dst_sidecar.state;
SELECT 'lenses: ' || coalesce(string_agg(name, ', ' ORDER BY name), 'none') FROM dst.lens;
SELECT 'askers: ' || coalesce(string_agg(format('%s (as %s)', rolname, pg_temp.login_of(rolname) ->> 'user'), ', ' ORDER BY rolname), 'none')
FROM pg_roles WHERE pg_temp.is_asker(rolname);
SELECT 'remote server: PostgreSQL ' || version FROM dst_sidecar.dblink(pg_temp.own_connection(), 'SHOW server_version') AS remote (version text);
