-- What a new sidecar has before its first import.
CREATE EXTENSION dst SCHEMA public;

-- Nobody else may use this schema, so nobody else can open a connection with dblink.
CREATE SCHEMA dst_sidecar;
COMMENT ON SCHEMA dst_sidecar IS 'What dst-sidecar remembers between refreshes.';
CREATE EXTENSION postgres_fdw SCHEMA dst_sidecar;
CREATE EXTENSION dblink SCHEMA dst_sidecar;

-- The cost is PostgreSQL 17's default. That of earlier versions fetches rows to group them here.
CREATE SERVER remote FOREIGN DATA WRAPPER postgres_fdw OPTIONS (
  application_name 'dst-sidecar', fetch_size '10000', fdw_tuple_cost '0.2',
  updatable 'false', truncatable 'false');

CREATE ROLE dst_asker;
COMMENT ON ROLE dst_asker IS 'Its members may ask the drafted lens, and read the imported tables under their own user mapping.';

CREATE TABLE dst_sidecar.state (
  connection_options text[] NOT NULL DEFAULT '{}',
  wanted_schemas text[],
  lens text,
  drafted_files jsonb,
  refreshed_at timestamptz
);
COMMENT ON COLUMN dst_sidecar.state.connection_options IS 'The server options that came from the connection string.';
COMMENT ON COLUMN dst_sidecar.state.wanted_schemas IS 'NULL for all that the remote role can read.';
COMMENT ON COLUMN dst_sidecar.state.drafted_files IS 'dst_export() after the last draft. While it is the same, nobody has edited a lens.';
INSERT INTO dst_sidecar.state DEFAULT VALUES;

CREATE TABLE dst_sidecar.imported_table (relation regclass PRIMARY KEY, comments jsonb NOT NULL DEFAULT '{}');
COMMENT ON COLUMN dst_sidecar.imported_table.comments IS 'As they were last copied, by column. The table''s own is under "".';
CREATE TABLE dst_sidecar.imported_type (type regtype PRIMARY KEY);
