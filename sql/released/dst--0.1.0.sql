\echo Use "CREATE EXTENSION dst" to load this file. \quit

-- Nothing that a user has created may be picked up by an unqualified name below.
SET LOCAL search_path = pg_catalog, pg_temp;

CREATE SCHEMA dst;
COMMENT ON SCHEMA dst IS 'Lenses, certified answers, traces, reviews and feeds.';
GRANT USAGE ON SCHEMA dst TO PUBLIC;

-- Reviewers. The grant that lets a role rule on dst.review_queue also shows it its lenses' traces.

CREATE FUNCTION dst.may_review(lens text) RETURNS boolean
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT pg_has_role(extowner, 'USAGE')
      OR (lens IS NOT NULL AND dst.may_use(lens)
          AND has_any_column_privilege('dst.review_queue', 'UPDATE'))
  FROM pg_extension WHERE extname = 'dst'
$$;
COMMENT ON FUNCTION dst.may_review(text) IS
  'Whether the current user may use the lens and update dst.review_queue. With no lens, whether they own the extension.';

-- Lenses ------------------------------------------------------------------------------------------

CREATE TABLE dst.stored_lens (
  name text PRIMARY KEY,
  version bigint NOT NULL,
  display_name text NOT NULL,
  description text NOT NULL,
  owner text NOT NULL,
  timezone text NOT NULL,
  allow_everyone boolean NOT NULL,
  allow_roles text[] NOT NULL,
  applied_at timestamptz NOT NULL,
  applied_by text NOT NULL,
  compiled text NOT NULL,
  files jsonb NOT NULL
);
COMMENT ON TABLE dst.stored_lens IS 'Applied lenses, as files and compiled. Read them through dst.lens.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_lens', '');

CREATE FUNCTION dst.invalidate_cache() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_invalidate_cache';
COMMENT ON FUNCTION dst.invalidate_cache() IS 'Tells every backend that a table which dst caches has changed.';
REVOKE EXECUTE ON FUNCTION dst.invalidate_cache() FROM PUBLIC;

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.stored_lens
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_lens ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE FUNCTION dst.may_use(lens text) RETURNS boolean
  LANGUAGE c STABLE STRICT AS 'MODULE_PATHNAME', 'dst_may_use';
COMMENT ON FUNCTION dst.may_use(text) IS 'Whether the lens exists and the current user may use it.';

CREATE VIEW dst.lens WITH (security_barrier) AS
  SELECT name, version, display_name, description, owner, timezone, applied_at, applied_by
  FROM dst.stored_lens
  WHERE dst.may_use(name);
COMMENT ON VIEW dst.lens IS 'The lenses that the current user may use.';
COMMENT ON COLUMN dst.lens.name IS 'What dst_ask takes as its lens.';
COMMENT ON COLUMN dst.lens.version IS 'Starts at 1, and rises with each apply that changes the lens.';
COMMENT ON COLUMN dst.lens.display_name IS 'Its name for people.';
COMMENT ON COLUMN dst.lens.description IS 'What it is for.';
COMMENT ON COLUMN dst.lens.owner IS 'Whom to ask about it, as lens.yaml says.';
COMMENT ON COLUMN dst.lens.timezone IS 'The clock for "today" and for the edges of periods.';
COMMENT ON COLUMN dst.lens.applied_at IS 'When this version was applied.';
COMMENT ON COLUMN dst.lens.applied_by IS 'The role that applied it.';
GRANT SELECT ON dst.lens TO PUBLIC;

-- Projects ----------------------------------------------------------------------------------------

CREATE FUNCTION @extschema@.dst_apply(files jsonb, dry_run boolean DEFAULT false)
  RETURNS TABLE (kind text, name text, change text)
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_apply';
COMMENT ON FUNCTION @extschema@.dst_apply(jsonb, boolean) IS
  'Loads a project given as {"path": "file text"}, all or nothing. With dry_run, only says what would change.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_apply(jsonb, boolean) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_apply_directory(path text, dry_run boolean DEFAULT false)
  RETURNS TABLE (kind text, name text, change text)
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_apply_directory';
COMMENT ON FUNCTION @extschema@.dst_apply_directory(text, boolean) IS
  'As dst_apply, from a folder on the server. Also needs pg_read_server_files.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_apply_directory(text, boolean) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_export(lens text DEFAULT NULL) RETURNS jsonb
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_export';
COMMENT ON FUNCTION @extschema@.dst_export(text) IS
  'The files of one lens or of all, as dst_apply takes them, certified answers included.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_export(text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_drop_lens(lens text, force boolean DEFAULT false) RETURNS void
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_drop_lens';
COMMENT ON FUNCTION @extschema@.dst_drop_lens(text, boolean) IS
  'Removes a lens. Without force, refuses one that has answers certified by INSERT or open reviews.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_drop_lens(text, boolean) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_draft(schema text) RETURNS jsonb
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_draft';
COMMENT ON FUNCTION @extschema@.dst_draft(text) IS
  'A first project for dst_apply, from the tables and views of a schema. Its lens is named after the schema.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_draft(text) FROM PUBLIC;

-- What each lens offers ---------------------------------------------------------------------------
-- The functions check access themselves, since a view's functions run with the reader's rights.

CREATE FUNCTION dst.list_metrics(lens text)
  RETURNS TABLE (entity text, name text, label text, aliases text[], description text, kind text,
                 format text, currency text)
  LANGUAGE c STABLE STRICT ROWS 20 AS 'MODULE_PATHNAME', 'dst_list_metrics';
COMMENT ON FUNCTION dst.list_metrics(text) IS 'One lens''s rows of dst.metric.';

CREATE VIEW dst.metric WITH (security_barrier) AS
  SELECT l.name AS lens, m.* FROM dst.lens AS l, dst.list_metrics(l.name) AS m;
COMMENT ON VIEW dst.metric IS 'The metrics that the current user can ask for.';
COMMENT ON COLUMN dst.metric.lens IS 'The lens that offers it.';
COMMENT ON COLUMN dst.metric.entity IS 'The entity whose rows it measures.';
COMMENT ON COLUMN dst.metric.name IS 'Its name, and that of its column in an answer.';
COMMENT ON COLUMN dst.metric.label IS 'Its name for people.';
COMMENT ON COLUMN dst.metric.aliases IS 'Other words for it in a question.';
COMMENT ON COLUMN dst.metric.description IS 'What it measures.';
COMMENT ON COLUMN dst.metric.kind IS 'simple, ratio or derived.';
COMMENT ON COLUMN dst.metric.format IS 'number, currency or percent. A percent is a fraction.';
COMMENT ON COLUMN dst.metric.currency IS 'Its ISO 4217 code, where the lens states one.';
GRANT SELECT ON dst.metric TO PUBLIC;

CREATE FUNCTION dst.list_dimensions(lens text)
  RETURNS TABLE (entity text, name text, aliases text[], description text, type text)
  LANGUAGE c STABLE STRICT ROWS 50 AS 'MODULE_PATHNAME', 'dst_list_dimensions';
COMMENT ON FUNCTION dst.list_dimensions(text) IS 'One lens''s rows of dst.dimension.';

CREATE VIEW dst.dimension WITH (security_barrier) AS
  SELECT l.name AS lens, d.* FROM dst.lens AS l, dst.list_dimensions(l.name) AS d;
COMMENT ON VIEW dst.dimension IS 'The dimensions and times that the current user can filter and break down by.';
COMMENT ON COLUMN dst.dimension.lens IS 'The lens that offers it.';
COMMENT ON COLUMN dst.dimension.entity IS 'The entity that it describes.';
COMMENT ON COLUMN dst.dimension.name IS 'Its name, and that of its column in an answer.';
COMMENT ON COLUMN dst.dimension.aliases IS 'Other words for it in a question.';
COMMENT ON COLUMN dst.dimension.description IS 'What it holds.';
COMMENT ON COLUMN dst.dimension.type IS 'text, integer, number, boolean, date, timestamp, timestamptz, json or other.';
GRANT SELECT ON dst.dimension TO PUBLIC;

CREATE FUNCTION dst.list_terms(lens text)
  RETURNS TABLE (name text, aliases text[], summary text, description text, about text,
                 meanings text[])
  LANGUAGE c STABLE STRICT ROWS 10 AS 'MODULE_PATHNAME', 'dst_list_terms';
COMMENT ON FUNCTION dst.list_terms(text) IS 'One lens''s rows of dst.term.';

CREATE VIEW dst.term WITH (security_barrier) AS
  SELECT l.name AS lens, t.* FROM dst.lens AS l, dst.list_terms(l.name) AS t;
COMMENT ON VIEW dst.term IS 'The defined terms of the lenses that the current user may use.';
COMMENT ON COLUMN dst.term.lens IS 'The lens that defines it.';
COMMENT ON COLUMN dst.term.name IS 'The term.';
COMMENT ON COLUMN dst.term.aliases IS 'Other words for it in a question.';
COMMENT ON COLUMN dst.term.summary IS 'Its meaning in one line.';
COMMENT ON COLUMN dst.term.description IS 'The prose of its page.';
COMMENT ON COLUMN dst.term.about IS 'The entity, or entity.member, that it explains.';
COMMENT ON COLUMN dst.term.meanings IS 'Of an ambiguous term, the meanings that this lens can serve.';
GRANT SELECT ON dst.term TO PUBLIC;

-- Allowed functions -------------------------------------------------------------------------------

CREATE TABLE dst.allowed_function (signature text PRIMARY KEY);
COMMENT ON TABLE dst.allowed_function IS 'Your own functions that certified or model-written SQL may call.';
COMMENT ON COLUMN dst.allowed_function.signature IS 'A function and its argument types, such as public.vat(numeric).';
SELECT pg_catalog.pg_extension_config_dump('dst.allowed_function', '');

CREATE FUNCTION dst.qualify_signature() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_qualify_signature';
COMMENT ON FUNCTION dst.qualify_signature() IS 'Spells out an allowed function''s schema and argument types.';
REVOKE EXECUTE ON FUNCTION dst.qualify_signature() FROM PUBLIC;

CREATE TRIGGER qualify_signature BEFORE INSERT OR UPDATE ON dst.allowed_function
  FOR EACH ROW EXECUTE FUNCTION dst.qualify_signature();

-- Trying the guards -------------------------------------------------------------------------------

CREATE FUNCTION dst.check_sql(lens text, sql text, author text DEFAULT 'model',
                              OUT verdict text, OUT term text, OUT message text)
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_check_sql';
COMMENT ON FUNCTION dst.check_sql(text, text, text) IS
  'What the guards say of SQL from a model, a certifier or code: passed, ungoverned, or a reason. Runs nothing.';
REVOKE EXECUTE ON FUNCTION dst.check_sql(text, text, text) FROM PUBLIC;

-- Value dictionaries ------------------------------------------------------------------------------

CREATE TABLE dst.stored_dictionary (
  lens text NOT NULL,
  entity text NOT NULL,
  member text NOT NULL,
  n_values integer NOT NULL,
  complete boolean NOT NULL,
  source text NOT NULL,
  same_for_all boolean NOT NULL,
  read_schemas text[] NOT NULL,
  read_tables text[] NOT NULL,
  read_columns text[] NOT NULL,
  probed_at timestamptz NOT NULL,
  PRIMARY KEY (lens, entity, member)
);
COMMENT ON TABLE dst.stored_dictionary IS 'One row for each column that dst_probe has read. Read them through dst.value_dictionary.';
COMMENT ON COLUMN dst.stored_dictionary.source IS 'What the values were read from. An apply that changes it drops the dictionary.';
COMMENT ON COLUMN dst.stored_dictionary.same_for_all IS 'False if the read calls a function whose result may depend on who calls it.';
COMMENT ON COLUMN dst.stored_dictionary.read_columns IS 'With read_schemas and read_tables: the columns that a caller must be allowed to read.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_dictionary', '');

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.stored_dictionary
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_dictionary ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE TABLE dst.stored_value (
  key bigint NOT NULL,
  other_name boolean NOT NULL,
  lens text NOT NULL,
  entity text NOT NULL,
  member text NOT NULL,
  value text NOT NULL
);
-- The second does not start with lens, so that a lookup by key can never be planned through it.
CREATE INDEX stored_value_by_key ON dst.stored_value (key, lens);
CREATE INDEX stored_value_by_dictionary ON dst.stored_value (member, entity, lens);
COMMENT ON TABLE dst.stored_value IS 'The values of each dictionary, once for each name that finds them.';
COMMENT ON COLUMN dst.stored_value.key IS 'A hash of the name without case, accents or punctuation.';
COMMENT ON COLUMN dst.stored_value.other_name IS 'The name is a country''s code, adjective or other name.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_value', '');

CREATE FUNCTION dst.may_see_dictionary(lens text, entity text, member text) RETURNS boolean
  LANGUAGE c STABLE STRICT AS 'MODULE_PATHNAME', 'dst_may_see_dictionary';
COMMENT ON FUNCTION dst.may_see_dictionary(text, text, text) IS
  'Whether the current user may use the lens and is sure to see every row that the dictionary was read from.';

CREATE VIEW dst.value_dictionary WITH (security_barrier) AS
  SELECT d.lens, d.entity, d.member AS column_name, v.value, d.n_values, d.complete, d.probed_at
  FROM dst.stored_dictionary AS d
  JOIN dst.stored_value AS v USING (lens, entity, member)
  WHERE NOT v.other_name AND dst.may_see_dictionary(d.lens, d.entity, d.member);
COMMENT ON VIEW dst.value_dictionary IS
  'The values that dst_probe saved. It leaves out columns of which the current user may see less than the prober saw.';
COMMENT ON COLUMN dst.value_dictionary.lens IS 'The lens.';
COMMENT ON COLUMN dst.value_dictionary.entity IS 'The entity.';
COMMENT ON COLUMN dst.value_dictionary.column_name IS 'The field or dimension.';
COMMENT ON COLUMN dst.value_dictionary.value IS 'One value, as it is stored.';
COMMENT ON COLUMN dst.value_dictionary.n_values IS 'How many values were saved for the column.';
COMMENT ON COLUMN dst.value_dictionary.complete IS 'Whether those were all the values that it held.';
COMMENT ON COLUMN dst.value_dictionary.probed_at IS 'When the column was read.';
GRANT SELECT ON dst.value_dictionary TO PUBLIC;

CREATE FUNCTION @extschema@.dst_probe(lens text DEFAULT NULL)
  RETURNS TABLE (entity text, column_name text, n_values integer, complete boolean)
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_probe';
COMMENT ON FUNCTION @extschema@.dst_probe(text) IS
  'Saves the value dictionaries of one lens, or of all that the caller may use, and checks joins that no unique index proves.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_probe(text) FROM PUBLIC;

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
  total_ms double precision NOT NULL
);
COMMENT ON TABLE dst.stored_trace IS 'One row an ask. Private: read dst.trace.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_trace', '');

CREATE VIEW dst.trace WITH (security_barrier) AS
SELECT id, asked_at, caller, lens, question, follows, as_of, reading, status, reason, term, source,
       composition, confidence, checks, citations,
       CASE WHEN status = 'answered' OR reviews THEN sql END AS sql,
       row_count, missing_words, nearest_lens, route_method, due_for_review, probes, model_calls,
       input_tokens, output_tokens, timings, total_ms
FROM dst.stored_trace,
LATERAL (
  SELECT (SELECT dst.may_review(NULL))
      OR coalesce(lens, nearest_lens) IN (SELECT name FROM dst.stored_lens WHERE dst.may_review(name))
) AS reader (reviews)
WHERE caller = current_user OR reviews;
GRANT SELECT ON dst.trace TO PUBLIC;

COMMENT ON VIEW dst.trace IS 'One row an ask. Callers see their own, and reviewers those of their lenses.';
COMMENT ON COLUMN dst.trace.id IS 'The response''s trace_id.';
COMMENT ON COLUMN dst.trace.asked_at IS 'When the ask began.';
COMMENT ON COLUMN dst.trace.caller IS 'The role that asked.';
COMMENT ON COLUMN dst.trace.lens IS 'The lens that served; NULL where the router chose none.';
COMMENT ON COLUMN dst.trace.question IS 'The question as typed.';
COMMENT ON COLUMN dst.trace.follows IS 'The earlier reading that it followed on from.';
COMMENT ON COLUMN dst.trace.as_of IS 'What the caller pinned "today" to.';
COMMENT ON COLUMN dst.trace.reading IS 'The question as understood.';
COMMENT ON COLUMN dst.trace.status IS 'answered, clarification, refused, declined, data_blind or error.';
COMMENT ON COLUMN dst.trace.reason IS 'A non-answer''s reason, or a clarification''s kind.';
COMMENT ON COLUMN dst.trace.term IS 'What a clarification or a refusal was about.';
COMMENT ON COLUMN dst.trace.source IS 'certified, resolver, model_plan or model_sql.';
COMMENT ON COLUMN dst.trace.composition IS 'What wrote the sentence: code, model or fallback.';
COMMENT ON COLUMN dst.trace.confidence IS 'An answer''s grade: verified, partial or unverified.';
COMMENT ON COLUMN dst.trace.checks IS 'The checks that the grade came from.';
COMMENT ON COLUMN dst.trace.citations IS 'The metrics, terms, pinned readings and certified answer used.';
COMMENT ON COLUMN dst.trace.sql IS 'The last SQL made. That of a non-answer is shown to reviewers only.';
COMMENT ON COLUMN dst.trace.row_count IS 'How many rows the answer had; NULL if it was cut off.';
COMMENT ON COLUMN dst.trace.missing_words IS 'The words that no lens knew.';
COMMENT ON COLUMN dst.trace.nearest_lens IS 'The router''s nearest miss.';
COMMENT ON COLUMN dst.trace.route_method IS 'How the lens was chosen: named, picked in a reply, or a method of dst_route.';
COMMENT ON COLUMN dst.trace.due_for_review IS 'Whether the ask went to dst.review_queue without being flagged.';
COMMENT ON COLUMN dst.trace.probes IS 'How many live reads of stored values the ask took.';
COMMENT ON COLUMN dst.trace.model_calls IS 'Requests sent to a provider, retries and embeddings included.';
COMMENT ON COLUMN dst.trace.input_tokens IS 'Tokens sent to providers.';
COMMENT ON COLUMN dst.trace.output_tokens IS 'Tokens received from providers.';
COMMENT ON COLUMN dst.trace.timings IS 'Milliseconds by stage.';
COMMENT ON COLUMN dst.trace.total_ms IS 'Milliseconds from the question to the response.';

-- Asking. All of it is public: a lens's access list and the caller's own grants decide the rest.

CREATE FUNCTION @extschema@.dst_ask(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL, follows text DEFAULT NULL
) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_ask';
COMMENT ON FUNCTION @extschema@.dst_ask(text, text, timestamptz, text) IS
  'Answers a question, or says why not. With no lens the router picks one; as_of pins "today"; follows is the previous response''s reading.';

CREATE FUNCTION @extschema@.dst_explain(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS json
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_explain';
COMMENT ON FUNCTION @extschema@.dst_explain(text, text, timestamptz) IS
  'How a question is read, its SQL, and the column_definitions for dst_rows. Runs no query.';

CREATE FUNCTION @extschema@.dst_show(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS text
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_show';
COMMENT ON FUNCTION @extschema@.dst_show(text, text, timestamptz) IS
  'The response of dst_ask, laid out for a terminal.';

CREATE FUNCTION @extschema@.dst_then(question text) RETURNS text
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_then';
COMMENT ON FUNCTION @extschema@.dst_then(text) IS
  'As dst_show, following on from this connection''s last question or replying to its clarification.';

CREATE FUNCTION @extschema@.dst_rows(
  question text, lens text DEFAULT NULL, as_of timestamptz DEFAULT NULL
) RETURNS SETOF record
  LANGUAGE c VOLATILE ROWS 100 AS 'MODULE_PATHNAME', 'dst_rows';
COMMENT ON FUNCTION @extschema@.dst_rows(text, text, timestamptz) IS
  'An answer''s rows, typed. Raises YD001 for a clarification, YD002 refused, YD003 declined, YD004 data_blind, YD005 error and YD006 cut off.';

CREATE FUNCTION dst.view_rows(question text, lens text, max_rows integer) RETURNS SETOF record
  LANGUAGE c VOLATILE ROWS 100 AS 'MODULE_PATHNAME', 'dst_view_rows';
COMMENT ON FUNCTION dst.view_rows(text, text, integer) IS
  'What a view made by dst_create_view reads: dst_rows, with a row cap of its own.';

CREATE FUNCTION @extschema@.dst_create_view(
  name text, question text, lens text DEFAULT NULL, max_rows integer DEFAULT NULL
) RETURNS regclass
  LANGUAGE c VOLATILE AS 'MODULE_PATHNAME', 'dst_create_view';
COMMENT ON FUNCTION @extschema@.dst_create_view(text, text, text, integer) IS
  'Creates a view that asks the question, as its reader, each time it is read. max_rows stands in for dst.max_rows.';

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
  asked_key bigint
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

-- The router --------------------------------------------------------------------------------------

CREATE TABLE dst.routing_word (
  word bigint NOT NULL,    -- The digest of a stem.
  kind text NOT NULL CHECK (kind IN ('name', 'anchor', 'source')),
  family bigint NOT NULL,  -- Shared by lenses that differ only in name, prose and access.
  lens text NOT NULL,
  PRIMARY KEY (word, kind, family, lens)
);
COMMENT ON TABLE dst.routing_word IS 'The words of each lens, by which the router finds it. Written by dst_apply.';
SELECT pg_catalog.pg_extension_config_dump('dst.routing_word', '');

CREATE INDEX ON dst.routing_word (lens);

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.routing_word
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.routing_word ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE FUNCTION @extschema@.dst_route(question text) RETURNS json
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_route';
COMMENT ON FUNCTION @extschema@.dst_route(text) IS
  'Picks the lens for a question among those that the caller may use, or says why none fits.';

-- Reviews. The queue is a view over the traces, so an ask writes nothing here and waits for no one.

CREATE INDEX ON dst.stored_trace (id) WHERE due_for_review;

CREATE TABLE dst.stored_flag (
  trace_id uuid PRIMARY KEY,
  flagged_at timestamptz NOT NULL,
  note text
);
COMMENT ON TABLE dst.stored_flag IS 'The answers that callers queued with dst_flag.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_flag', '');

CREATE TABLE dst.stored_ruling (
  entry bigint PRIMARY KEY,
  lens text NOT NULL,
  sql text NOT NULL,
  state text NOT NULL CHECK (state IN ('open', 'approved', 'rejected')),
  note text,
  ruled_by text NOT NULL,
  ruled_at timestamptz NOT NULL
);
COMMENT ON TABLE dst.stored_ruling IS 'Rulings on one SQL as the answer to one question. They outlive the traces.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_ruling', '');

CREATE TRIGGER invalidate_cache AFTER INSERT OR UPDATE OR DELETE OR TRUNCATE ON dst.stored_ruling
  FOR EACH STATEMENT EXECUTE FUNCTION dst.invalidate_cache();
ALTER TABLE dst.stored_ruling ENABLE ALWAYS TRIGGER invalidate_cache;

CREATE FUNCTION dst.entry_key(lens text, question text, sql text) RETURNS bigint
  LANGUAGE c IMMUTABLE STRICT COST 200 AS 'MODULE_PATHNAME', 'dst_entry_key';
COMMENT ON FUNCTION dst.entry_key(text, text, text) IS
  'Equal for repeats of an ask: the same lens and SQL, and the same question but for case, punctuation and politeness.';

CREATE VIEW dst.reviewable_trace AS
  SELECT t.*,
         coalesce(t.lens, t.nearest_lens) AS home,
         CASE WHEN t.follows IS NULL THEN t.question ELSE coalesce(t.reading, t.question) END AS subject,
         coalesce(t.sql, '') AS served_sql
  FROM dst.stored_trace t;
COMMENT ON VIEW dst.reviewable_trace IS 'Private. Each trace with the lens, the whole question and the SQL that a ruling is about.';

CREATE VIEW dst.visible_trace AS
  SELECT * FROM dst.reviewable_trace
  WHERE caller = current_user OR (SELECT dst.may_review(NULL))
     OR home IN (SELECT name FROM dst.stored_lens WHERE dst.may_review(name));
COMMENT ON VIEW dst.visible_trace IS 'Private. The traces that the current user asked or may review.';

-- A flag raised after an approval opens the entry again.
CREATE VIEW dst.queued_trace AS
  WITH queued AS MATERIALIZED (
    SELECT dst.entry_key(t.home, t.subject, t.served_sql) AS entry, t.id, t.asked_at, t.home,
           t.served_sql, f.flagged_at, f.note AS flag_note
    FROM (SELECT id FROM dst.stored_trace WHERE due_for_review
          UNION SELECT trace_id FROM dst.stored_flag) q
    JOIN dst.reviewable_trace t USING (id)
    LEFT JOIN dst.stored_flag f ON f.trace_id = q.id
    WHERE t.home IN (SELECT name FROM dst.stored_lens))
  SELECT q.*,
         CASE WHEN r.state = 'approved' AND max(q.flagged_at) OVER (PARTITION BY q.entry) > r.ruled_at
              THEN 'open' ELSE coalesce(r.state, 'open') END AS state
  FROM queued q LEFT JOIN dst.stored_ruling r USING (entry);
COMMENT ON VIEW dst.queued_trace IS 'Private. The traces that are due for review or flagged, with the state of their entry.';

CREATE VIEW dst.review_queue WITH (security_barrier) AS
  WITH entries AS MATERIALIZED (
    SELECT entry, home, served_sql, state,
           (array_agg(id ORDER BY flagged_at, asked_at, id))[1] AS trace_id,
           min(coalesce(flagged_at, asked_at)) AS queued_at,
           max(flagged_at) AS flagged_at,
           array_agg(flag_note ORDER BY flagged_at) FILTER (WHERE flag_note IS NOT NULL) AS flags
    FROM dst.queued_trace
    WHERE home IN (SELECT name FROM dst.stored_lens WHERE dst.may_review(name))
    GROUP BY entry, home, served_sql, state),
  wordings AS MATERIALIZED (
    SELECT home, subject, served_sql, count(*) AS asks, max(asked_at) AS last_asked_at
    FROM dst.reviewable_trace
    WHERE (home, served_sql) IN (SELECT home, served_sql FROM entries)
    GROUP BY home, subject, served_sql),
  repeats AS (
    SELECT dst.entry_key(home, subject, served_sql) AS entry, sum(asks)::bigint AS asks,
           max(last_asked_at) AS last_asked_at
    FROM wordings GROUP BY 1)
  SELECT e.trace_id, e.home AS lens, t.subject AS question, t.sql, t.confidence, e.state,
         CASE WHEN r.note IS NULL OR e.flagged_at > r.ruled_at THEN array_to_string(e.flags, '; ')
              ELSE r.note END AS note,
         t.status, t.source,
         ARRAY(SELECT concat_ws(': ', c ->> 'name', c ->> 'reason')
               FROM json_array_elements(t.checks) c WHERE c ->> 'status' = 'fail') AS failed_checks,
         p.asks, e.flags, e.queued_at, p.last_asked_at, r.ruled_by, r.ruled_at
  -- A full join is never a nested loop, whatever the planner believes of these row counts.
  FROM entries e
  FULL JOIN repeats p USING (entry)
  LEFT JOIN dst.reviewable_trace t ON t.id = e.trace_id
  LEFT JOIN dst.stored_ruling r ON r.entry = e.entry
  WHERE coalesce(e.state, '') <> ''
  ORDER BY e.state <> 'open', p.asks DESC, e.queued_at;
COMMENT ON VIEW dst.review_queue IS
  'Answers that await a ruling or have one, open and most asked first. Repeats share an entry. Rule by setting state.';
COMMENT ON COLUMN dst.review_queue.trace_id IS 'The first ask that was flagged, else the first that was queued.';
COMMENT ON COLUMN dst.review_queue.lens IS 'The lens that served it, or the nearest if none did.';
COMMENT ON COLUMN dst.review_queue.question IS 'As asked; for a follow-up, its reading.';
COMMENT ON COLUMN dst.review_queue.sql IS 'The SQL that gave the answer.';
COMMENT ON COLUMN dst.review_queue.confidence IS 'The grade that the answer was served at.';
COMMENT ON COLUMN dst.review_queue.state IS 'open, approved or rejected. Writable.';
COMMENT ON COLUMN dst.review_queue.note IS 'What the reviewer wrote or, if they are newer, the flags. Writable.';
COMMENT ON COLUMN dst.review_queue.status IS 'The status of the response; error for certified SQL that no longer runs.';
COMMENT ON COLUMN dst.review_queue.source IS 'What made the SQL.';
COMMENT ON COLUMN dst.review_queue.failed_checks IS 'The name and reason of each check that failed.';
COMMENT ON COLUMN dst.review_queue.asks IS 'How many traces have this question and this SQL.';
COMMENT ON COLUMN dst.review_queue.flags IS 'The notes that callers gave to dst_flag, oldest first.';
COMMENT ON COLUMN dst.review_queue.queued_at IS 'When the entry was first queued.';
COMMENT ON COLUMN dst.review_queue.last_asked_at IS 'When it was last asked.';
COMMENT ON COLUMN dst.review_queue.ruled_by IS 'The role that last ruled on it.';
COMMENT ON COLUMN dst.review_queue.ruled_at IS 'When that was.';

CREATE FUNCTION dst.write_ruling() RETURNS trigger
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_write_ruling';
COMMENT ON FUNCTION dst.write_ruling() IS 'Stores an update of dst.review_queue as a ruling.';
REVOKE EXECUTE ON FUNCTION dst.write_ruling() FROM PUBLIC;

CREATE TRIGGER write INSTEAD OF UPDATE ON dst.review_queue
  FOR EACH ROW EXECUTE FUNCTION dst.write_ruling();

CREATE FUNCTION @extschema@.dst_flag(trace_id uuid, note text) RETURNS void
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_flag';
COMMENT ON FUNCTION @extschema@.dst_flag(uuid, text) IS 'Queues an answer that the caller was given for review.';

CREATE FUNCTION @extschema@.dst_certify(trace_id uuid, sql text DEFAULT NULL) RETURNS bigint
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_certify';
COMMENT ON FUNCTION @extschema@.dst_certify(uuid, text) IS
  'Certifies a traced question, with this SQL or else its own, and closes its review. Returns the id in dst.certified_answer.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_certify(uuid, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_purge(older_than interval) RETURNS bigint
  LANGUAGE sql STRICT SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
  WITH purged AS (
    DELETE FROM dst.stored_trace
    WHERE id IN (SELECT id FROM dst.stored_trace WHERE asked_at < (SELECT clock_timestamp() - older_than)
                 EXCEPT SELECT id FROM dst.queued_trace WHERE state = 'open')
    RETURNING 1)
  SELECT count(*) FROM purged
$$;
COMMENT ON FUNCTION @extschema@.dst_purge(interval) IS
  'Deletes the traces older than this, but not those of open reviews. Returns how many it deleted.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_purge(interval) FROM PUBLIC;

-- Coverage gaps -----------------------------------------------------------------------------------

CREATE FUNCTION dst.gap_words(question text, lens text, follows text)
  RETURNS TABLE (gap integer, rank integer, word text, stem text, nearest_lens text)
  LANGUAGE c STABLE COST 1000 ROWS 2 AS 'MODULE_PATHNAME', 'dst_gap_words';
COMMENT ON FUNCTION dst.gap_words(text, text, text) IS
  'For each thing that a question lacks today, the words that could name it, likeliest first. No rows once it can be read. Runs no query and calls no model.';

-- Only sorts and groups, with no join: the time grows with the traces and no faster.
CREATE VIEW dst.surface WITH (security_barrier) AS
  WITH asked AS (
    SELECT question, follows, caller, asked_at, status = 'declined' AS declined,
           CASE WHEN route_method IN ('named', 'picked') THEN lens END AS named_lens
    FROM dst.visible_trace
    WHERE status = 'declined' AND reason <> 'no_data'
       OR status = 'answered' AND source IN ('model_plan', 'model_sql')),
  -- What code can answer by now, dst.gap_words leaves out. What a model can, only a later trace shows.
  questions AS MATERIALIZED (
    SELECT row_number() OVER () AS id, named_lens, follows,
           (array_agg(question ORDER BY asked_at))[1] AS question,
           count(*) FILTER (WHERE declined) AS asks,
           array_agg(DISTINCT caller) FILTER (WHERE declined) AS callers,
           max(asked_at) AS last_asked_at
    FROM asked
    GROUP BY named_lens, follows, dst.entry_key('', question, '')
    HAVING max(asked_at) FILTER (WHERE declined) = max(asked_at)),
  words AS (
    SELECT q.*, w.*, bool_or(w.rank = 1) OVER same_word AS names_a_gap, sum(q.asks) OVER same_word AS wanted
    FROM questions q, LATERAL dst.gap_words(q.question, q.named_lens, q.follows) w
    WINDOW same_word AS (PARTITION BY w.stem)),
  chosen AS (
    SELECT DISTINCT ON (id, stem) *
    FROM (SELECT DISTINCT ON (id, gap) * FROM words WHERE names_a_gap ORDER BY id, gap, wanted DESC, rank) w)
  SELECT (array_agg(word ORDER BY length(word), word))[1] AS gap,
         (sum(asks) FILTER (WHERE nth = 1))::bigint AS asks,
         count(DISTINCT caller) AS callers,
         (array_agg(question ORDER BY asks DESC, question) FILTER (WHERE nth = 1))[1:3] AS examples,
         mode() WITHIN GROUP (ORDER BY nearest_lens) AS nearest_lens,
         max(last_asked_at) AS last_asked_at
  FROM chosen, LATERAL unnest(callers) WITH ORDINALITY c (caller, nth)
  GROUP BY stem
  ORDER BY 2 DESC, 3 DESC, 1;
COMMENT ON VIEW dst.surface IS
  'What declined questions lack, most wanted first, from the traces that the current user may see. A gap drops off once its questions can be answered.';
COMMENT ON COLUMN dst.surface.gap IS 'The missing word.';
COMMENT ON COLUMN dst.surface.asks IS 'How many asks were declined for want of it.';
COMMENT ON COLUMN dst.surface.callers IS 'How many roles asked.';
COMMENT ON COLUMN dst.surface.examples IS 'Up to three of the questions, most asked first.';
COMMENT ON COLUMN dst.surface.nearest_lens IS 'The lens that most of them were asked in or came nearest to.';
COMMENT ON COLUMN dst.surface.last_asked_at IS 'When one was last asked.';
GRANT SELECT ON dst.surface TO PUBLIC;

-- Scoring -----------------------------------------------------------------------------------------

CREATE TABLE dst.stored_case (
  lens text NOT NULL,
  position integer NOT NULL,
  question text NOT NULL,
  expect text NOT NULL,
  term text NOT NULL,
  reference_sql text NOT NULL,
  PRIMARY KEY (lens, position)
);
COMMENT ON TABLE dst.stored_case IS 'The approved entries of each evals/cases.yaml. Written by dst_apply.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_case', '');

CREATE FUNCTION @extschema@.dst_test(lens text DEFAULT NULL)
  RETURNS TABLE (question text, verdict text, detail text)
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_test';
COMMENT ON FUNCTION @extschema@.dst_test(text) IS
  'Asks the cases and certified questions of one lens or all, and scores each correct, wrong or declined. Leaves no traces.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_test(text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_test_summary(lens text DEFAULT NULL)
  RETURNS TABLE (name text, tests bigint, correct bigint, wrong bigint, declined bigint,
                 accuracy numeric, wrong_rate numeric)
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_test_summary';
COMMENT ON FUNCTION @extschema@.dst_test_summary(text) IS
  'Runs the tests of dst_test and gives one row a lens, with the share that is wrong beside the share that is correct.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_test_summary(text) FROM PUBLIC;

CREATE VIEW dst.observe WITH (security_barrier) AS
  WITH keyed AS (
    SELECT *,
           CASE WHEN status = 'answered'
                 AND hashtextextended(served_sql, 0) IN (SELECT hashtextextended(sql, 0) FROM dst.stored_ruling)
                THEN dst.entry_key(home, subject, served_sql) END AS entry
    FROM dst.visible_trace)
  SELECT t.lens, t.asked_at::date AS day,
         count(*) AS asked,
         count(*) FILTER (WHERE status = 'answered') AS answered,
         count(*) FILTER (WHERE r.state = 'approved') AS correct,
         count(*) FILTER (WHERE r.state = 'rejected') AS wrong,
         count(*) FILTER (WHERE status <> 'answered') AS declined,
         count(*) FILTER (WHERE status = 'answered' AND coalesce(r.state, 'open') = 'open') AS unreviewed,
         round(avg((r.state = 'rejected')::integer) FILTER (WHERE r.state <> 'open'), 4) AS wrong_rate,
         count(*) FILTER (WHERE confidence = 'verified') AS verified,
         count(*) FILTER (WHERE confidence = 'partial') AS partial,
         count(*) FILTER (WHERE confidence = 'unverified') AS unverified,
         count(*) FILTER (WHERE status = 'clarification') AS clarifications,
         count(*) FILTER (WHERE status = 'refused') AS refusals,
         count(*) FILTER (WHERE status = 'data_blind') AS data_blind,
         count(*) FILTER (WHERE status = 'error') AS errors,
         round((percentile_cont(0.5) WITHIN GROUP (ORDER BY total_ms))::numeric, 2) AS median_ms,
         round((percentile_cont(0.95) WITHIN GROUP (ORDER BY total_ms))::numeric, 2) AS p95_ms,
         sum(model_calls) AS model_calls,
         sum(input_tokens) AS input_tokens,
         sum(output_tokens) AS output_tokens
  FROM keyed t LEFT JOIN dst.stored_ruling r USING (entry)
  GROUP BY t.lens, t.asked_at::date
  ORDER BY 2 DESC, 1;
COMMENT ON VIEW dst.observe IS 'Live traffic by lens and day, from the traces that the current user may see.';
COMMENT ON COLUMN dst.observe.lens IS 'NULL for questions that the router gave to no lens.';
COMMENT ON COLUMN dst.observe.day IS 'In the time zone of the session.';
COMMENT ON COLUMN dst.observe.asked IS 'Every ask: answered plus declined.';
COMMENT ON COLUMN dst.observe.answered IS 'Every answer: correct plus wrong plus unreviewed.';
COMMENT ON COLUMN dst.observe.correct IS 'Answers whose question and SQL a reviewer approved.';
COMMENT ON COLUMN dst.observe.wrong IS 'Answers whose question and SQL a reviewer rejected.';
COMMENT ON COLUMN dst.observe.declined IS 'Non-answers of every kind.';
COMMENT ON COLUMN dst.observe.unreviewed IS 'Answers that nobody has ruled on.';
COMMENT ON COLUMN dst.observe.wrong_rate IS 'The wrong share of the reviewed answers; NULL if there are none.';
COMMENT ON COLUMN dst.observe.verified IS 'Answers graded verified.';
COMMENT ON COLUMN dst.observe.partial IS 'Answers graded partial.';
COMMENT ON COLUMN dst.observe.unverified IS 'Answers graded unverified.';
COMMENT ON COLUMN dst.observe.clarifications IS 'Of the declined, those that asked back.';
COMMENT ON COLUMN dst.observe.refusals IS 'Of the declined, those that the lens refused.';
COMMENT ON COLUMN dst.observe.data_blind IS 'Of the declined, those that a gate withheld.';
COMMENT ON COLUMN dst.observe.errors IS 'Of the declined, those that timed out or failed.';
COMMENT ON COLUMN dst.observe.median_ms IS 'The median time of an ask.';
COMMENT ON COLUMN dst.observe.p95_ms IS 'The time that 95% of asks stayed within.';
COMMENT ON COLUMN dst.observe.model_calls IS 'Requests sent to providers.';
COMMENT ON COLUMN dst.observe.input_tokens IS 'Tokens sent to providers.';
COMMENT ON COLUMN dst.observe.output_tokens IS 'Tokens received from providers.';
GRANT SELECT ON dst.observe TO PUBLIC;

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

-- The abstention gate -----------------------------------------------------------------------------

CREATE FUNCTION @extschema@.dst_can_inform(
  state jsonb, now timestamptz DEFAULT pg_catalog.now(), max_hours float8 DEFAULT 24,
  OUT ok boolean, OUT reason text
) LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_can_inform';
COMMENT ON FUNCTION @extschema@.dst_can_inform(jsonb, timestamptz, float8) IS
  'Whether a feed in this state has earned an answer, and why. Never raises.';

CREATE FUNCTION @extschema@.dst_line_visible(
  item jsonb, run_ok boolean, partial boolean, flag text DEFAULT 'price_fresh'
) RETURNS boolean
  LANGUAGE c IMMUTABLE PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_line_visible';
COMMENT ON FUNCTION @extschema@.dst_line_visible(jsonb, boolean, boolean, text) IS
  'Whether one line may be shown: never after a failed run, and after a partial one only if its flag is true.';

CREATE FUNCTION dst.good_data_time(state jsonb) RETURNS timestamptz
  LANGUAGE c IMMUTABLE STRICT PARALLEL SAFE AS 'MODULE_PATHNAME', 'dst_good_data_time';
COMMENT ON FUNCTION dst.good_data_time(jsonb) IS 'The data time of a feed''s state; NULL after a mass failure.';
REVOKE EXECUTE ON FUNCTION dst.good_data_time(jsonb) FROM PUBLIC;

-- Feeds -------------------------------------------------------------------------------------------

CREATE TABLE dst.stored_feed (
  name text PRIMARY KEY,
  state jsonb NOT NULL DEFAULT '{}',
  reported_at timestamptz NOT NULL DEFAULT pg_catalog.clock_timestamp(),
  dated_at timestamptz,        -- When generated_at or refresh was last reported.
  assessed_at timestamptz,     -- When data_quality was.
  earlier_good_at timestamptz, -- The last good data from before the last scan or refresh.
  loader_pid integer,          -- Set from dst_feed_begin to dst_feed_end, like the next.
  loading_since timestamptz
);
COMMENT ON TABLE dst.stored_feed IS 'What each feed has reported. Private: read dst.feed.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed', '');

CREATE TABLE dst.stored_feed_key (
  feed text,
  key text,
  succeeded_at timestamptz NOT NULL DEFAULT pg_catalog.clock_timestamp(),
  PRIMARY KEY (feed, key)
);
COMMENT ON TABLE dst.stored_feed_key IS 'The keys of runs that succeeded. Delete a row to let its key fire again.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed_key', '');

CREATE TABLE dst.stored_feed_grant (
  feed text,
  grantee name,
  PRIMARY KEY (feed, grantee)
);
COMMENT ON TABLE dst.stored_feed_grant IS 'What dst_feed_grant gave. Private: read dst.feed_grant.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_feed_grant', '');

-- Who may report

CREATE VIEW dst.feed_grant WITH (security_barrier) AS
  SELECT feed, grantee FROM dst.stored_feed_grant
  WHERE pg_catalog.pg_has_role(
    pg_catalog.to_regrole(pg_catalog.quote_ident(grantee))::pg_catalog.oid, 'USAGE');
COMMENT ON VIEW dst.feed_grant IS 'The single feeds granted to the current user and their roles.';
COMMENT ON COLUMN dst.feed_grant.feed IS 'The feed.';
COMMENT ON COLUMN dst.feed_grant.grantee IS 'The role that may report and run it.';
GRANT SELECT ON dst.feed_grant TO PUBLIC;

-- The confinement is a privilege and not a row, so that renaming a role cannot set it free.
CREATE FUNCTION dst.granted_feeds() RETURNS SETOF text
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT DISTINCT feed FROM dst.feed_grant
$$;
COMMENT ON FUNCTION dst.granted_feeds() IS 'A role that may call this is confined to the feeds that it lists.';
REVOKE EXECUTE ON FUNCTION dst.granted_feeds() FROM PUBLIC;

CREATE FUNCTION dst.may_report(feed text) RETURNS boolean
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT CASE
    WHEN pg_has_role(extowner, 'USAGE') THEN true
    WHEN has_function_privilege('dst.granted_feeds()', 'EXECUTE')
      THEN EXISTS (SELECT FROM dst.feed_grant AS given WHERE given.feed = may_report.feed)
    ELSE EXISTS (
      SELECT FROM pg_proc
      WHERE proname IN ('dst_feed_report', 'dst_feed_run', 'dst_feed_begin', 'dst_feed_end')
        AND pronamespace = extnamespace AND has_function_privilege(pg_proc.oid, 'EXECUTE'))
  END
  FROM pg_extension WHERE extname = 'dst'
$$;
COMMENT ON FUNCTION dst.may_report(text) IS 'Whether the current user may report the feed and see its state.';

-- The state as it stands

CREATE FUNCTION dst.loader_died(feed text, pid integer, since timestamptz) RETURNS boolean
  LANGUAGE c VOLATILE STRICT AS 'MODULE_PATHNAME', 'dst_loader_died';
COMMENT ON FUNCTION dst.loader_died(text, integer, timestamptz) IS
  'Whether that run has lost the feed''s lock without calling dst_feed_end.';

CREATE FUNCTION dst.run_record(ok boolean, at timestamptz, reason text) RETURNS jsonb
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT jsonb_build_object('last_run', jsonb_strip_nulls(jsonb_build_object(
    'status', CASE WHEN ok THEN 'ok' ELSE 'fail' END, 'at', at, 'reason', reason)))
$$;
COMMENT ON FUNCTION dst.run_record(boolean, timestamptz, text) IS 'The last_run key of a feed''s state.';

CREATE FUNCTION dst.after_dead_loader(state jsonb, last_heard timestamptz) RETURNS jsonb
  LANGUAGE sql STABLE SET search_path = pg_catalog, pg_temp AS $$
  SELECT state || dst.run_record(false, last_heard, 'the loader went away before dst_feed_end')
$$;
COMMENT ON FUNCTION dst.after_dead_loader(jsonb, timestamptz) IS 'A feed''s state, with a run that died recorded as a failure.';

CREATE VIEW dst.feed WITH (security_barrier) AS
  SELECT name,
         CASE WHEN dst.loader_died(name, loader_pid, loading_since)
              THEN dst.after_dead_loader(state, reported_at) ELSE state END AS state,
         reported_at
  FROM dst.stored_feed WHERE dst.may_report(name);
COMMENT ON VIEW dst.feed IS 'The feeds that the current user may report. DELETE forgets one, with its keys.';
COMMENT ON COLUMN dst.feed.name IS 'What an entity''s freshness calls it.';
COMMENT ON COLUMN dst.feed.state IS 'What dst_can_inform reads.';
COMMENT ON COLUMN dst.feed.reported_at IS 'When the feed was last heard from.';
GRANT SELECT ON dst.feed TO PUBLIC;

-- Reporting

CREATE FUNCTION @extschema@.dst_feed_report(feed text, patch jsonb) RETURNS void
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_report';
COMMENT ON FUNCTION @extschema@.dst_feed_report(text, jsonb) IS
  'Replaces those top-level keys of a feed''s state. generated_at starts a new scan, which clears the old refresh and data_quality.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_report(text, jsonb) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_run(feed text, command text, key text DEFAULT NULL) RETURNS text
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_run';
COMMENT ON FUNCTION @extschema@.dst_feed_run(text, text, text) IS
  'Runs a one-transaction load as the caller, under the feed''s lock, and records it: ok, fail, skipped or duplicate.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_run(text, text, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_begin(feed text, key text DEFAULT NULL) RETURNS text
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_begin';
COMMENT ON FUNCTION @extschema@.dst_feed_begin(text, text) IS
  'Takes the feed''s lock for an outside loader, until dst_feed_end or the end of the connection: started, skipped or duplicate.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_begin(text, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_end(feed text, ok boolean, reason text DEFAULT NULL) RETURNS void
  LANGUAGE c AS 'MODULE_PATHNAME', 'dst_feed_end';
COMMENT ON FUNCTION @extschema@.dst_feed_end(text, boolean, text) IS
  'Records how the run that this connection began went, and releases the feed''s lock.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_end(text, boolean, text) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_grant(feed text, grantee regrole) RETURNS void
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  INSERT INTO dst.stored_feed_grant VALUES (feed, pg_get_userbyid(grantee)) ON CONFLICT DO NOTHING;
  EXECUTE format(
    'GRANT EXECUTE ON FUNCTION dst.granted_feeds, %1$s.dst_feed_report, %1$s.dst_feed_run, '
    '%1$s.dst_feed_begin, %1$s.dst_feed_end TO %2$s',
    (SELECT extnamespace::regnamespace FROM pg_extension WHERE extname = 'dst'), grantee);
END
$$;
COMMENT ON FUNCTION @extschema@.dst_feed_grant(text, regrole) IS
  'Lets a role report and run this feed, and no feed that it was not granted.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_grant(text, regrole) FROM PUBLIC;

CREATE FUNCTION @extschema@.dst_feed_revoke(feed text, grantee regrole) RETURNS void
  LANGUAGE sql SET search_path = pg_catalog, pg_temp AS $$
  DELETE FROM dst.stored_feed_grant AS given
  WHERE given.feed = dst_feed_revoke.feed AND given.grantee = pg_get_userbyid(dst_feed_revoke.grantee)
$$;
COMMENT ON FUNCTION @extschema@.dst_feed_revoke(text, regrole) IS 'Takes back what dst_feed_grant gave.';
REVOKE EXECUTE ON FUNCTION @extschema@.dst_feed_revoke(text, regrole) FROM PUBLIC;

-- Briefings ---------------------------------------------------------------------------------------

CREATE TABLE dst.stored_briefing (
  name text PRIMARY KEY,
  title text,
  lens text,
  questions text[] NOT NULL CONSTRAINT from_1_to_100_questions CHECK (
    pg_catalog.cardinality(questions) BETWEEN 1 AND 100
    AND pg_catalog.array_position(questions, NULL) IS NULL),
  defined_by name NOT NULL DEFAULT CURRENT_USER,
  id uuid NOT NULL DEFAULT pg_catalog.gen_random_uuid()
);
COMMENT ON TABLE dst.stored_briefing IS 'Saved lists of questions. Private: use dst.briefing.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_briefing', '');

CREATE VIEW dst.briefing WITH (security_barrier) AS
  SELECT name, title, lens, questions FROM dst.stored_briefing
  WHERE CASE WHEN lens IS NULL
             THEN pg_catalog.pg_has_role(
               pg_catalog.to_regrole(pg_catalog.quote_ident(defined_by))::pg_catalog.oid, 'USAGE')
             ELSE dst.may_use(lens) END
     OR dst.may_review(NULL)
  WITH CHECK OPTION;
COMMENT ON VIEW dst.briefing IS
  'The briefings on lenses that the current user may use, and their own with no lens. Define one by INSERT.';
COMMENT ON COLUMN dst.briefing.name IS 'What dst_briefing takes.';
COMMENT ON COLUMN dst.briefing.title IS 'The heading; the name if NULL.';
COMMENT ON COLUMN dst.briefing.lens IS 'The lens that is asked; if NULL, each question is routed.';
COMMENT ON COLUMN dst.briefing.questions IS 'The questions, in order.';
GRANT SELECT ON dst.briefing TO PUBLIC;

-- It has no unique or foreign key, so that those who render a briefing never wait for anyone.
CREATE TABLE dst.stored_briefing_snapshot (
  briefing uuid NOT NULL,
  made_by name NOT NULL,
  made_at timestamptz NOT NULL,
  body text NOT NULL
);
CREATE INDEX stored_briefing_snapshot_owner ON dst.stored_briefing_snapshot (briefing, made_by);
COMMENT ON TABLE dst.stored_briefing_snapshot IS 'Last good briefings. Private: read dst.briefing_snapshot.';
SELECT pg_catalog.pg_extension_config_dump('dst.stored_briefing_snapshot', '');

CREATE FUNCTION dst.forget_snapshots() RETURNS trigger
  LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  DELETE FROM dst.stored_briefing_snapshot WHERE briefing = OLD.id;
  RETURN NULL;
END
$$;
COMMENT ON FUNCTION dst.forget_snapshots() IS 'Deletes the snapshots of a briefing that is gone, or has moved to another lens.';
REVOKE EXECUTE ON FUNCTION dst.forget_snapshots() FROM PUBLIC;
CREATE TRIGGER forget_snapshots AFTER DELETE OR UPDATE OF lens ON dst.stored_briefing
  FOR EACH ROW EXECUTE FUNCTION dst.forget_snapshots();

CREATE VIEW dst.briefing_snapshot WITH (security_barrier) AS
  SELECT DISTINCT ON (name) name, made_at, body
  FROM dst.stored_briefing_snapshot JOIN dst.stored_briefing ON id = briefing
  WHERE made_by = CURRENT_USER AND name IN (SELECT name FROM dst.briefing)
  ORDER BY name, made_at DESC;
COMMENT ON VIEW dst.briefing_snapshot IS 'The last good briefings that the current user made. Their figures are old.';
COMMENT ON COLUMN dst.briefing_snapshot.name IS 'The briefing.';
COMMENT ON COLUMN dst.briefing_snapshot.made_at IS 'When it was made.';
COMMENT ON COLUMN dst.briefing_snapshot.body IS 'What dst_briefing returned then.';
GRANT SELECT ON dst.briefing_snapshot TO PUBLIC;

CREATE FUNCTION @extschema@.dst_briefing(name text) RETURNS text
  LANGUAGE c STRICT AS 'MODULE_PATHNAME', 'dst_briefing';
COMMENT ON FUNCTION @extschema@.dst_briefing(text) IS
  'Asks a briefing''s questions, and lays out what the data has earned under a dated heading.';

-- References between tables -----------------------------------------------------------------------
-- These triggers stand in for foreign keys. An extension's keys exist before its rows are restored,
-- and a parallel pg_restore loads tables in any order, so real ones would lose rows.

CREATE FUNCTION dst.cascade_delete() RETURNS trigger
  LANGUAGE plpgsql SECURITY DEFINER SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  CASE TG_TABLE_NAME
    WHEN 'stored_lens' THEN
      DELETE FROM dst.stored_dictionary WHERE lens = OLD.name;
      DELETE FROM dst.stored_certified_answer WHERE lens = OLD.name;
      DELETE FROM dst.routing_word WHERE lens = OLD.name;
      DELETE FROM dst.stored_ruling WHERE lens = OLD.name;
      DELETE FROM dst.stored_case WHERE lens = OLD.name;
    WHEN 'stored_dictionary' THEN
      DELETE FROM dst.stored_value WHERE (member, entity, lens) = (OLD.member, OLD.entity, OLD.lens);
    WHEN 'stored_trace' THEN
      DELETE FROM dst.stored_flag WHERE NOT EXISTS (SELECT FROM dst.stored_trace WHERE id = trace_id);
    WHEN 'stored_feed' THEN
      DELETE FROM dst.stored_feed_key WHERE feed = OLD.name;
  END CASE;
  RETURN NULL;
END
$$;
COMMENT ON FUNCTION dst.cascade_delete() IS 'Deletes the rows that belong to a deleted one.';
REVOKE EXECUTE ON FUNCTION dst.cascade_delete() FROM PUBLIC;

CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_lens
  FOR EACH ROW EXECUTE FUNCTION dst.cascade_delete();
CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_dictionary
  FOR EACH ROW EXECUTE FUNCTION dst.cascade_delete();
CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_trace
  FOR EACH STATEMENT EXECUTE FUNCTION dst.cascade_delete();
CREATE TRIGGER cascade_delete AFTER DELETE ON dst.stored_feed
  FOR EACH ROW EXECUTE FUNCTION dst.cascade_delete();

CREATE FUNCTION dst.hold_lens() RETURNS trigger
  LANGUAGE plpgsql SET search_path = pg_catalog, pg_temp AS $$
BEGIN
  PERFORM FROM dst.stored_lens WHERE name = NEW.lens FOR KEY SHARE;
  IF NOT FOUND THEN
    RAISE undefined_object USING MESSAGE = format('lens "%s" does not exist', NEW.lens);
  END IF;
  RETURN NEW;
END
$$;
COMMENT ON FUNCTION dst.hold_lens() IS 'Keeps a new row''s lens from being dropped under it.';
REVOKE EXECUTE ON FUNCTION dst.hold_lens() FROM PUBLIC;

-- For the tables that are written outside dst_apply. Only a restore has an empty search_path here.
CREATE TRIGGER hold_lens BEFORE INSERT ON dst.stored_dictionary
  FOR EACH ROW WHEN (current_setting('search_path') <> '') EXECUTE FUNCTION dst.hold_lens();
CREATE TRIGGER hold_lens BEFORE INSERT ON dst.stored_certified_answer
  FOR EACH ROW WHEN (current_setting('search_path') <> '') EXECUTE FUNCTION dst.hold_lens();
CREATE TRIGGER hold_lens BEFORE INSERT ON dst.stored_ruling
  FOR EACH ROW WHEN (current_setting('search_path') <> '') EXECUTE FUNCTION dst.hold_lens();
