
-- Traces. The sentence and the rows are not kept: they hold figures read with the caller's rights.

CREATE TABLE dst.stored_trace (
  id uuid PRIMARY KEY,
  asked_at timestamptz NOT NULL,
  caller name NOT NULL,
  lens text,
  question text NOT NULL,
  follows text,
  as_of timestamptz,
  reading text,
  status text NOT NULL,
  reason text,
  term text,
  source text,
  composition text,
  confidence text,
  checks json,
  citations json,
  sql text,
  row_count integer,
  missing_words text[],
  nearest_lens text,
  route_method text,
  due_for_review boolean NOT NULL,
  probes integer NOT NULL,
  model_calls integer NOT NULL,
  input_tokens integer NOT NULL,
  output_tokens integer NOT NULL,
  timings json NOT NULL,
  total_ms double precision NOT NULL,
  role_id dst.role_id,
  picked json
);
COMMENT ON TABLE dst.stored_trace IS 'One row an ask. Private: read dst.trace.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_trace', '');

CREATE TRIGGER identify_role BEFORE INSERT ON dst.stored_trace
  FOR EACH ROW EXECUTE FUNCTION dst.identify_role('caller');
ALTER TABLE dst.stored_trace ENABLE ALWAYS TRIGGER identify_role;
