#!/usr/bin/env bash
# Asking in every kind of transaction, beside other sessions, and being interrupted.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh

fresh_database transactions
sql >/dev/null <<'SQL'
CREATE TABLE parcel (id int PRIMARY KEY, depot text, kilos int, insured int);
INSERT INTO parcel VALUES (1, 'Leeds', 10, 1), (2, 'York', 5, 1);
SELECT dst_apply(jsonb_build_object(
  'semantic/entities/parcel.yaml', $$
name: parcel
source: {table: public.parcel}
fields: [{name: id}, {name: depot}, {name: kilos}, {name: insured}]
dimensions: [{name: depot}]
metrics: [{name: weight, agg: sum, expr: parcel.kilos}, {name: cover, agg: sum, expr: parcel.insured},
          {name: parcel_count, agg: count}]
$$,
  'semantic/definitions/volume.md', $$---
term: volume
status: ambiguous
possible_mappings: [by weight - parcel.weight, by number - parcel.parcel_count]
---
$$,
  'lenses/post/lens.yaml', $$
name: post
select: {entities: [{name: parcel, metrics: [weight, parcel_count]}], definitions: [volume]}
not_computable: [{measure: profit}]
not_for: [{ask: stamps}]
$$));
SELECT dst_probe();
INSERT INTO dst.allowed_function VALUES ('pg_sleep');
INSERT INTO dst.certified_answer (lens, question, sql) VALUES
  ('post', 'slow', 'SELECT pg_sleep(60)::text'),
  ('post', 'this instant', $$SELECT timestamptz 'now' = now()$$);
CREATE FUNCTION figure(question text) RETURNS text
  RETURN (SELECT coalesce(r #>> '{rows,0,0}', r ->> 'reason', r ->> 'status') FROM dst_ask(question, 'post') r);
SQL
weight="SELECT figure('weight')"
traces() { sql 'SELECT count(*) FROM dst.trace'; }

for mode in 'READ ONLY' 'ISOLATION LEVEL REPEATABLE READ' 'ISOLATION LEVEL SERIALIZABLE' \
  'ISOLATION LEVEL SERIALIZABLE, READ ONLY, DEFERRABLE'; do
  is "$(sql "BEGIN $mode" "$weight" COMMIT)" 15 "answers in $mode"
done

before=$(traces)
is "$(sql BEGIN 'SAVEPOINT s' 'UPDATE parcel SET kilos = 1' "$weight" 'ROLLBACK TO s' "$weight" COMMIT)" \
  $'2\n15' 'sees its own writes, and their rollback to a savepoint'
is "$(traces)" $((before + 1)) 'a trace is rolled back with its savepoint'
is "$(sql 'BEGIN READ ONLY' "$weight" \
  "SELECT count(*) FROM pg_locks WHERE relation = 'parcel'::regclass" COMMIT)" $'15\n0' \
  'keeps no lock on a table'
is "$(sql "SELECT figure('this instant')" "SELECT figure('this instant')")" $'true\ntrue' \
  "a saved plan does not freeze 'now'"

open_session asker
open_session writer
in_session asker "BEGIN ISOLATION LEVEL REPEATABLE READ; $weight" >/dev/null
sql "INSERT INTO parcel VALUES (3, 'Hull', 100, 1)"
is "$(in_session asker "$weight; COMMIT; $weight")" $'15\n115' 'keeps to a repeatable read snapshot'

asker_waits_on() {
  wait_for "SELECT wait_event = '$1' FROM pg_stat_activity WHERE application_name = 'asker'"
}

in_session writer "BEGIN; TRUNCATE parcel; INSERT INTO parcel VALUES (1, 'Leeds', 40, 1)"
send asker "$weight"
asker_waits_on relation
in_session writer COMMIT
is "$(receive asker)" 40 'a table that is reloaded during the ask is not seen empty'

in_session writer 'BEGIN; LOCK parcel'
is "$(sql "SET dst.timeout = '100ms'" "$weight")" timeout 'dst.timeout covers a wait for a lock'
is "$(sql "SET dst.timeout = '100ms'" "SELECT figure('volume'), figure('cover')")" \
  'clarification|excluded_metric' 'a clarification or a refusal by name does not wait for it'
in_session writer ROLLBACK

send asker "SELECT figure('slow')"
asker_waits_on PgSleep
sql "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE application_name = 'asker'" >/dev/null
like "$(receive asker)" 'canceling statement due to user request' 'a cancel is an error, as on any query'
is "$(in_session asker "$weight")" 40 'and the session goes on'
like "$(sql_error "SET statement_timeout = '500ms'" "SELECT figure('slow')")" '57014.*statement timeout' \
  'so is statement_timeout'
like "$(sql_error "SET dst.timeout = '50ms'" "SET statement_timeout = '1s'" \
  "SELECT figure('slow'), pg_sleep(60)")" '57014.*statement timeout' 'even after dst.timeout has fired'

# scans QUESTION...: how many scans of user tables it takes to ask them.
scans() {
  local question asks=()
  for question in "$@"; do asks+=("SELECT figure('$question')"); done
  sql BEGIN "${asks[@]}" "SELECT sum(seq_scan + coalesce(idx_scan, 0)) FROM pg_stat_xact_user_tables
    WHERE schemaname = 'public'" COMMIT | tail -1
}
sql "INSERT INTO parcel SELECT n, 'Leeds', 0, 0 FROM generate_series(2, 20000) n" 'ANALYZE parcel'
is "$(scans 'weight in Leeds')" 1 'an ordinary answer scans its table once'
is "$(scans 'volume in Leeds' 'cover in York' 'profit by depot' 'stamps in Leeds')" 0 \
  'a clarification and a refusal by name scan none'

like "$(sql 'SET parallel_setup_cost = 0' 'SET min_parallel_table_scan_size = 0' "LOAD 'auto_explain'" \
  'SET auto_explain.log_min_duration = 0' 'SET auto_explain.log_analyze = on' \
  'SET auto_explain.log_nested_statements = on' 'SET auto_explain.log_level = notice' "$weight" 2>&1)" \
  'Workers Launched: [1-9]' 'the query gets its parallel workers'

done_testing
