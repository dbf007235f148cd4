
-- Certified answers -------------------------------------------------------------------------------

CREATE TABLE dst.stored_certified_answer (
  id bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  lens text NOT NULL,
  question text NOT NULL,
  sql text NOT NULL,
  slots jsonb,
  sample_bindings jsonb,
  verified_value jsonb,
  status text NOT NULL CHECK (status IN ('active', 'retired')),
  origin text NOT NULL CHECK (origin IN ('file', 'insert')),
  recorded_by text NOT NULL,
  recorded_at timestamptz NOT NULL,
  -- What a file says of where the answer came from.
  source text,
  verified_by text,
  created_by text,
  created_at text,
  -- The entry of the applied file that this row stands for, to tell whether an apply changes it.
  file_entry jsonb,
  -- Digests of the lens with the question's normal form, and of the keys that a question finds the row by.
  identity bigint NOT NULL,
  lookup_key bigint NOT NULL,
  asked_key bigint,
  asked_as text -- The words of asked_key.
);
COMMENT ON TABLE dst.stored_certified_answer IS 'Certified answers. Private: use dst.certified_answer.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_certified_answer', '');
SELECT pg_catalog.pg_extension_config_dump('dst.stored_certified_answer_id_seq', '');

-- Each statement can use just one of these, so a plan made while the table was empty stays good.
CREATE INDEX ON dst.stored_certified_answer (lens);
CREATE UNIQUE INDEX one_active_answer ON dst.stored_certified_answer (identity, nullif(status, 'retired'));
CREATE INDEX ON dst.stored_certified_answer (lookup_key, lens COLLATE "C");
CREATE INDEX ON dst.stored_certified_answer (asked_key) WHERE asked_key IS NOT NULL;

CREATE VIEW dst.certified_answer WITH (security_barrier) AS
  SELECT id, lens, question, sql, status, coalesce(verified_by, recorded_by) AS verified_by,
         recorded_at AS verified_at, origin, recorded_by, slots, sample_bindings, verified_value
  FROM dst.stored_certified_answer
  WHERE dst.may_use(lens);
COMMENT ON VIEW dst.certified_answer IS
  'Questions that are served SQL which a person approved. INSERT certifies; setting status retires.';
COMMENT ON COLUMN dst.certified_answer.id IS 'Given by dst.';
COMMENT ON COLUMN dst.certified_answer.lens IS 'The lens that serves the answer.';
COMMENT ON COLUMN dst.certified_answer.question IS 'Matched whatever its case, punctuation and politeness. A template has {slots} in it.';
COMMENT ON COLUMN dst.certified_answer.sql IS 'One SELECT over the tables of the lens, run live as the caller.';
COMMENT ON COLUMN dst.certified_answer.status IS 'active or retired. Certifying a question again retires the old row.';
COMMENT ON COLUMN dst.certified_answer.verified_by IS 'The inserting role, or whom the applied file names.';
COMMENT ON COLUMN dst.certified_answer.verified_at IS 'When the row was inserted or applied.';
COMMENT ON COLUMN dst.certified_answer.origin IS 'insert, or file for an entry of certified_answers.yaml.';
COMMENT ON COLUMN dst.certified_answer.recorded_by IS 'The role that inserted or applied the row.';
COMMENT ON COLUMN dst.certified_answer.slots IS 'The slots of a template, as in certified_answers.yaml.';
COMMENT ON COLUMN dst.certified_answer.sample_bindings IS 'Example values for the slots. The first set is tested.';
COMMENT ON COLUMN dst.certified_answer.verified_value IS 'The result when certified. A live result that differs fails the check restated.';

CREATE FUNCTION dst.write_certified_answer() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_write_certified_answer';
COMMENT ON FUNCTION dst.write_certified_answer() IS 'Checks and stores a write to dst.certified_answer.';
REVOKE EXECUTE ON FUNCTION dst.write_certified_answer() FROM PUBLIC;

CREATE TRIGGER write INSTEAD OF INSERT OR UPDATE OR DELETE ON dst.certified_answer
  FOR EACH ROW EXECUTE FUNCTION dst.write_certified_answer();
