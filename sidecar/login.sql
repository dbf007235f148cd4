-- Functions that store libpq's options: who logs in goes in a user mapping, and the rest in the server.
CREATE FUNCTION pg_temp.is_of_login(option text) RETURNS boolean
  RETURN option IN ('user', 'password', 'sslcert', 'sslkey', 'sslpassword', 'gssdelegation');

CREATE FUNCTION pg_temp.options_of(options text[]) RETURNS jsonb
  RETURN (SELECT coalesce(jsonb_object_agg(option_name, option_value), '{}') FROM pg_options_to_table(options));

CREATE FUNCTION pg_temp.login_of(local_role name) RETURNS jsonb
  RETURN (SELECT pg_temp.options_of(umoptions) FROM pg_user_mappings WHERE srvname = 'remote' AND usename = local_role);

-- A NULL value drops the option.
CREATE PROCEDURE pg_temp.set_server_option(option text, value text) LANGUAGE plpgsql AS $$
DECLARE
  old text := (SELECT pg_temp.options_of(srvoptions) ->> option FROM pg_foreign_server WHERE srvname = 'remote');
BEGIN
  IF old IS DISTINCT FROM value THEN
    EXECUTE format('ALTER SERVER remote OPTIONS (%s %I %s)',
      CASE WHEN value IS NULL THEN 'DROP' WHEN old IS NULL THEN 'ADD' ELSE 'SET' END, option, quote_literal(value));
  END IF;
END
$$;

CREATE PROCEDURE pg_temp.set_address(options jsonb) LANGUAGE plpgsql AS $$
DECLARE
  names text[];
  option text;
BEGIN
  -- Before PostgreSQL 16, no timeout of the sidecar's own ends a wait to connect.
  options := '{"connect_timeout": "10"}' || options;
  names := ARRAY(SELECT name FROM jsonb_object_keys(options) AS name WHERE NOT pg_temp.is_of_login(name));
  FOREACH option IN ARRAY names || (SELECT connection_options FROM dst_sidecar.state) LOOP
    CALL pg_temp.set_server_option(option, options ->> option);
  END LOOP;
  UPDATE dst_sidecar.state SET connection_options = names;
END
$$;

-- All who share the remote role get its new password.
CREATE PROCEDURE pg_temp.set_login(local_role name, options jsonb) LANGUAGE plpgsql AS $$
DECLARE
  list text := (SELECT string_agg(format('%I %L', key, value), ', ') FROM jsonb_each_text(options) WHERE pg_temp.is_of_login(key));
  mapped name;
BEGIN
  IF NOT options ? 'password' THEN
    list := list || ', password_required ''false''';
  END IF;
  FOR mapped IN SELECT local_role UNION SELECT usename FROM pg_user_mappings
                WHERE srvname = 'remote' AND pg_temp.options_of(umoptions) -> 'user' = options -> 'user' LOOP
    IF pg_temp.login_of(mapped) IS NOT NULL THEN
      EXECUTE format('DROP USER MAPPING FOR %I SERVER remote', mapped);
    END IF;
    EXECUTE format('CREATE USER MAPPING FOR %I SERVER remote OPTIONS (%s)', mapped, list);
  END LOOP;
END
$$;

CREATE FUNCTION pg_temp.is_asker(local_role name) RETURNS boolean
  RETURN EXISTS (SELECT FROM pg_auth_members JOIN pg_roles AS r ON r.oid = member
                 WHERE roleid = to_regrole('dst_asker') AND rolname = local_role);

-- Gives the password of a new role, and NULL for one that was an asker already.
CREATE FUNCTION pg_temp.add_asker(asker text, options jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE
  password text;
BEGIN
  IF asker::name::text <> asker THEN
    RAISE 'the name "%" is too long', asker;
  ELSIF NOT pg_temp.is_asker(asker) THEN
    password := replace(gen_random_uuid()::text, '-', '');
    EXECUTE format('CREATE ROLE %I LOGIN PASSWORD %L IN ROLE dst_asker', asker, password);
  END IF;
  CALL pg_temp.set_login(asker, options);
  RETURN password;
END
$$;

-- DROP ROLE refuses while the role owns something, which is then not lost.
CREATE PROCEDURE pg_temp.remove_asker(asker text) LANGUAGE plpgsql AS $$
DECLARE
  id oid := (SELECT oid FROM pg_roles WHERE rolname = asker);
BEGIN
  IF NOT pg_temp.is_asker(asker) THEN
    RAISE 'there is no asker "%"', asker;
  END IF;
  PERFORM pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE usesysid = id;
  EXECUTE format('DROP USER MAPPING IF EXISTS FOR %I SERVER remote', asker);
  IF NOT EXISTS (SELECT FROM pg_shdepend WHERE refobjid = id AND deptype = 'o') THEN
    EXECUTE format('DROP OWNED BY %I', asker);
  END IF;
  EXECUTE format('DROP ROLE %I', asker);
END
$$;

-- The server's options and that login as a connection string. Files are under `data`.
CREATE FUNCTION pg_temp.connection_string(login jsonb, data text) RETURNS text
  RETURN (SELECT string_agg(format('%s=''%s''', key, regexp_replace(
            CASE WHEN key ~ '^ssl(rootcert|crl|cert|key)$' AND value LIKE 'tls/%' THEN data || '/' ELSE '' END || value,
            '[\\'']', '\\\&', 'g')), ' ')
          FROM pg_foreign_server, dst_sidecar.state, jsonb_each_text(pg_temp.options_of(srvoptions) || login)
          WHERE srvname = 'remote' AND (key = ANY (connection_options) OR pg_temp.is_of_login(key)));

-- For dblink, which would leave out a user mapping's certificate if it were given the server's name.
CREATE FUNCTION pg_temp.own_connection() RETURNS text
  RETURN pg_temp.connection_string(pg_temp.login_of('sidecar'), '.');

CREATE FUNCTION pg_temp.address_in(options jsonb) RETURNS text
  RETURN format('%s on %s, port %s', options ->> 'dbname', options ->> 'host', options ->> 'port');

CREATE FUNCTION pg_temp.address() RETURNS text
  RETURN (SELECT pg_temp.address_in(pg_temp.options_of(srvoptions)) FROM pg_foreign_server WHERE srvname = 'remote');
