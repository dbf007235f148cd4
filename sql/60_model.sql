
-- Models ------------------------------------------------------------------------------------------

-- It has no unique key, so that two askers who save the same vector never wait for each other.
CREATE TABLE dst.stored_anchor_vector (
  model text NOT NULL,
  digest bytea NOT NULL,
  vector real[] NOT NULL,
  saved_at timestamptz NOT NULL
);
CREATE INDEX stored_anchor_vector_digest ON dst.stored_anchor_vector (digest);
COMMENT ON TABLE dst.stored_anchor_vector IS 'Embeddings of the router''s anchors, by model and SHA-256 of the text. Safe to empty.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_anchor_vector', '');
