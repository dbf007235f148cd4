#!/usr/bin/env bash
# Traces that the caller's transaction cannot keep: the server log and the background worker.
source test/scenario/lib.sh

log=$PGHOST/server.log
read_only() { PGOPTIONS='-c default_transaction_read_only=on' sql "$@"; }
traces() { sql "SELECT count(*) FROM dst.trace WHERE question LIKE '$1'"; }
stored() { ok "$3" wait_for "SELECT count(*) = $2 FROM dst.trace WHERE question LIKE '$1'"; }
workers="FROM pg_stat_activity WHERE backend_type = 'dst trace writer'"

for database in worker_other worker_main; do
  fresh_database "$database"
  sql <test/fixtures/kiosk.sql
done
sql 'CREATE ROLE worker_ann LOGIN' 'GRANT SELECT ON sale, buyer TO worker_ann'

is "$(read_only "SELECT r -> 'rows', r ? 'trace_id' FROM to_jsonb(dst_ask('units in 2023', 'kiosk')) r")" \
  '[[5]]|f' 'a read-only transaction is answered, with no trace id'
line=$(sed -n 's/.*dst trace: \(.*units in 2023.*\)/\1/p' "$log")
is "$(sql "SELECT \$json\$$line\$json\$::json ->> 'status'")" answered 'its trace is a line of JSON in the log'

PGUSER=worker_ann read_only "SELECT dst_ask('churn', 'kiosk')" >/dev/null
stored churn 1 'a decline is stored by the worker'
is "$(sql "SELECT caller FROM dst.trace")" worker_ann 'in the name of its caller, and the answer is not'

read_only 'SET dst.max_rows = 1' "SELECT dst_ask('units by city', 'kiosk')" >/dev/null
stored 'units by city' 1 'so is an answer that is due for review'

like "$(sql_error "SELECT * FROM dst_rows('refunds', 'kiosk') AS a(n int)")" YD003 'dst_rows raises a decline'
stored refunds 1 'which outlives the rollback'
is "$(sql "SELECT asks FROM dst.surface WHERE gap LIKE 'refund%'")" 1 'and shows in dst.surface'

# With the worker held up, askers in two databases go on, and nothing is lost.
open_session blocker
in_session blocker 'BEGIN; LOCK dst.stored_trace'
burst="SELECT count(dst_ask('burst ' || n, 'kiosk')) FROM generate_series(1, 100) n"
is "$(read_only "$burst")" 100 'no asker waits for the worker'
wait_for "SELECT count(*) > 0 $workers AND wait_event_type = 'Lock'"
PGDATABASE=worker_other read_only "$burst" >/dev/null
read_only "$burst" >/dev/null
is "$(sql "SELECT count(*) $workers")" 1 'there is one worker at a time'
in_session blocker COMMIT
stored 'burst %' 200 'a burst is stored whole'
PGDATABASE=worker_other stored 'burst %' 100 'each trace in its own database'
ok 'the worker then ends' wait_for "SELECT count(*) = 0 $workers"

in_session blocker 'BEGIN; LOCK dst.stored_trace'
read_only "SELECT dst_ask('doomed', 'kiosk')" >/dev/null
wait_for "SELECT count(*) > 0 $workers AND wait_event_type = 'Lock'"
sql "SELECT pg_terminate_backend(pid, 60000) $workers" >/dev/null
in_session blocker COMMIT
ok 'the log has what a killed worker lost' grep -q 'dst trace: .*doomed' "$log"

printf '%s\n' 'SET dst.trace_questions = off;' "SELECT dst_ask('gout by city', 'kiosk')" | read_only >/dev/null
stored '' 1 'with dst.trace_questions off, the worker stores no question'
unlike "$(cat "$log")$(sql 'TABLE dst.stored_trace')" gout 'and neither it nor the log has a word of it'

read_only 'SET dst.background_trace = off' "SELECT dst_ask('unwanted', 'kiosk')" >/dev/null
sql 'ALTER DATABASE worker_main SET default_transaction_read_only = on'
sql "SELECT dst_ask('later', 'kiosk')" >/dev/null
stored later 1 'the next worker starts, also in a database that is read-only by default'
is "$(traces unwanted)" 0 'dst.background_trace turns it off'

done_testing
