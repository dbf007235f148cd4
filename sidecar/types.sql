-- Gives each remote column a local type and collation of the same name, so that SQL means the same
-- on both sides.
CREATE PROCEDURE pg_temp.need_schema(schema name) LANGUAGE plpgsql AS $$
BEGIN
  IF NOT EXISTS (SELECT FROM pg_namespace WHERE nspname = schema) THEN
    EXECUTE format('CREATE SCHEMA %1$I; GRANT USAGE ON SCHEMA %1$I TO dst_asker', schema);
  END IF;
END
$$;

-- False if the labels here are not some of those there, in the same order.
CREATE FUNCTION pg_temp.extend_enum(type regtype, labels text[]) RETURNS boolean LANGUAGE plpgsql AS $$
DECLARE
  have text[] := ARRAY(SELECT enumlabel FROM pg_enum WHERE enumtypid = type ORDER BY enumsortorder);
BEGIN
  IF have <> ARRAY(SELECT label FROM unnest(labels) AS label WHERE label = ANY (have)) THEN
    RETURN false;
  END IF;
  FOR i IN REVERSE cardinality(labels)..1 LOOP
    CONTINUE WHEN labels[i] = ANY (have);
    EXECUTE format('ALTER TYPE %s ADD VALUE %L %s', type, labels[i], 'BEFORE ' || quote_literal(labels[i + 1]));
  END LOOP;
  RETURN true;
END
$$;

-- A type that holds the remote value's text and has no operators: for a composite, a range, or
-- the type of an extension that is not installed here.
CREATE PROCEDURE pg_temp.create_stand_in(sql_name text, delimiter text) LANGUAGE plpgsql AS $$
BEGIN
  EXECUTE format('CREATE TYPE %s', sql_name);
  EXECUTE format($sql$
    CREATE FUNCTION dst_sidecar.in_%2$s(cstring) RETURNS %1$s LANGUAGE internal IMMUTABLE STRICT AS 'textin';
    CREATE FUNCTION dst_sidecar.out_%2$s(%1$s) RETURNS cstring LANGUAGE internal IMMUTABLE STRICT AS 'textout';
    CREATE TYPE %1$s (INPUT = dst_sidecar.in_%2$s, OUTPUT = dst_sidecar.out_%2$s, LIKE = text, DELIMITER = %3$L)
  $sql$, sql_name, replace(gen_random_uuid()::text, '-', ''), delimiter);
END
$$;

-- For a column that holds a table's rows. The foreign table has that type's name, and could not be
-- altered while a column held its own.
CREATE FUNCTION pg_temp.table_row_type() RETURNS oid LANGUAGE plpgsql AS $$
BEGIN
  IF to_regtype('dst_sidecar.table_row') IS NULL THEN
    CALL pg_temp.create_stand_in('dst_sidecar.table_row', ',');
  END IF;
  RETURN to_regtype('dst_sidecar.table_row');
END
$$;

CREATE FUNCTION pg_temp.import_type(remote remote_type) RETURNS oid LANGUAGE plpgsql
  SET client_min_messages = warning AS $$
DECLARE
  sql_name text := format('%I.%I', remote.schema, remote.name);
  base oid;
  old pg_type;
BEGIN
  IF remote.element_id IS NOT NULL THEN
    base := pg_temp.local_type(remote.element_id);
    RETURN (SELECT coalesce(nullif(typarray, 0), 'text'::regtype) FROM pg_type WHERE oid = base);
  ELSIF remote.schema IN ('pg_catalog', 'information_schema') THEN
    RETURN coalesce(to_regtype(sql_name), 'text');
  ELSIF (remote.schema, remote.name) IN (SELECT schema, name FROM remote_table) THEN
    RETURN pg_temp.table_row_type();
  END IF;
  CALL pg_temp.need_schema(remote.schema);
  IF to_regtype(sql_name) IS NULL AND remote.extension IN (SELECT name FROM pg_available_extensions) THEN
    EXECUTE format('CREATE EXTENSION IF NOT EXISTS %I SCHEMA %I CASCADE', remote.extension, remote.schema);
  END IF;

  base := CASE WHEN remote.kind = 'd' THEN pg_temp.local_type(remote.base_id) END;
  SELECT * INTO old FROM pg_type WHERE oid = to_regtype(sql_name);
  IF old.oid IN (SELECT type FROM dst_sidecar.imported_type) THEN
    IF (CASE remote.kind
          WHEN 'e' THEN CASE WHEN old.typtype = 'e' THEN pg_temp.extend_enum(old.oid, remote.labels) END
          WHEN 'd' THEN old.typbasetype = base AND old.typtypmod = remote.typmod
          ELSE old.typtype = 'b' END) THEN
      RETURN old.oid;
    END IF;
    -- It is set aside and not dropped, since a table of the user's own may hold its values.
    EXECUTE format('ALTER TYPE %1$s RENAME TO retired_%2$s; ALTER TYPE %3$I.retired_%2$s SET SCHEMA dst_sidecar',
                   sql_name, old.oid, remote.schema);
  ELSIF old.oid IS NOT NULL AND old.typrelid IN (SELECT relation FROM dst_sidecar.imported_table) THEN
    RETURN pg_temp.table_row_type();
  ELSIF old.oid IS NOT NULL AND remote.extension IS NOT NULL THEN
    RETURN old.oid;
  END IF;

  IF remote.kind = 'e' THEN
    EXECUTE format('CREATE TYPE %s AS ENUM (%s)', sql_name,
                   (SELECT string_agg(quote_literal(label), ', ') FROM unnest(remote.labels) AS label));
  ELSIF remote.kind = 'd' THEN
    -- Its checks are the remote server's to make.
    EXECUTE format('CREATE DOMAIN %s AS %s', sql_name, pg_temp.type_sql(base, remote.typmod));
  ELSE
    CALL pg_temp.create_stand_in(sql_name, remote.delimiter);
  END IF;
  INSERT INTO dst_sidecar.imported_type VALUES (sql_name::regtype);
  RETURN sql_name::regtype;
END
$$;

CREATE FUNCTION pg_temp.local_type(remote_id oid) RETURNS oid LANGUAGE plpgsql AS $$
DECLARE
  remote remote_type := (SELECT t FROM remote_type AS t WHERE id = remote_id);
BEGIN
  IF remote.local_type IS NULL THEN
    remote.local_type := pg_temp.import_type(remote);
    UPDATE remote_type SET local_type = remote.local_type WHERE id = remote_id;
  END IF;
  RETURN remote.local_type;
END
$$;

-- A stand-in takes no length or precision.
CREATE FUNCTION pg_temp.type_sql(type oid, typmod int) RETURNS text
  RETURN (SELECT format_type(oid, CASE WHEN typmodin <> 0 THEN typmod ELSE -1 END) FROM pg_type WHERE oid = type);

CREATE FUNCTION pg_temp.local_collation(remote jsonb) RETURNS oid LANGUAGE plpgsql AS $$
DECLARE
  sql_name text := format('%I.%I', remote ->> 'schema', remote ->> 'collname');
BEGIN
  IF to_regcollation(sql_name) IS NULL THEN
    CALL pg_temp.need_schema(remote ->> 'schema');
    EXECUTE format('CREATE COLLATION %s (PROVIDER = %s, LOCALE = %L, DETERMINISTIC = %L %s)', sql_name,
      CASE remote ->> 'collprovider' WHEN 'i' THEN 'icu' ELSE 'libc' END,
      coalesce(remote ->> 'colllocale', remote ->> 'colliculocale', remote ->> 'collcollate'),
      remote ->> 'collisdeterministic', ', RULES = ' || quote_literal(remote ->> 'collicurules'));
  END IF;
  RETURN sql_name::regcollation;
EXCEPTION WHEN invalid_parameter_value OR feature_not_supported OR syntax_error OR undefined_file THEN
  RAISE WARNING 'this machine lacks collation %, so its columns get the default', sql_name;
  RETURN NULL;
END
$$;

DO $$
BEGIN
  PERFORM pg_temp.local_type(id) FROM remote_type;
  UPDATE remote_column AS c SET local_type = t.local_type FROM remote_type AS t WHERE t.id = c.type_id;
  WITH made AS MATERIALIZED (
    SELECT collated, pg_temp.local_collation(collated) AS id
    FROM (SELECT DISTINCT collated FROM remote_column WHERE collated IS NOT NULL) AS used)
  UPDATE remote_column AS c SET local_collation = made.id FROM made, pg_type AS t
  WHERE made.collated = c.collated AND t.oid = c.local_type AND t.typcollation <> 0;
END
$$;

-- postgres_fdw sends only the operators of the extensions that it is told of.
SELECT string_agg(DISTINCT quote_ident(extname), ',') AS extensions
FROM remote_type JOIN pg_extension ON extname = extension \gset
\if :{?extensions}
  CALL pg_temp.set_server_option('extensions', :'extensions');
\endif
