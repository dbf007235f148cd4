#!/usr/bin/env bash
# Feeds with real connections: runs that overlap, runs that are killed, and reporters that race.
source test/scenario/lib.sh
fresh_database feeds
sql 'CREATE TABLE loaded (id int)' "SELECT dst_feed_run('f', '')" >/dev/null

verdict() { sql "SELECT reason FROM dst.feed, dst_can_inform(state) WHERE name = 'f'"; }
wait_until_blocked() {
  wait_for "SELECT wait_event_type = 'Lock' FROM pg_stat_activity WHERE application_name = '$1'"
}

# A load that stops half-way for as long as the session "holder" wants.
slow_load="SELECT dst_feed_run('f', 'INSERT INTO loaded VALUES (1); SELECT pg_advisory_xact_lock(1)', 'k')"
open_session holder
in_session holder 'SELECT pg_advisory_lock(1)' >/dev/null

open_session killed
send killed "$slow_load"
wait_until_blocked killed
is "$(sql "SELECT dst_feed_run('f', 'INSERT INTO loaded VALUES (2)')")" skipped 'an overlapping run skips'
is "$(sql "SELECT dst_feed_begin('f')")" skipped 'and so does an outside loader'
is "$(sql "SELECT dst_feed_run('other', '')")" ok 'another feed runs'
ok 'a report does not wait for the run' sql 'SET lock_timeout = 1000' \
  "DO \$\$ BEGIN PERFORM dst_feed_report('f', '{\"note\": 1}'); END \$\$"
is "$(verdict)" 'data 0h old' 'the gate stays open while it loads'
kill_session killed
like "$(verdict)" 'last run failed' 'a killed run has failed'
is "$(sql 'SELECT count(*) FROM loaded')" 0 'it leaves no rows'
wait_for 'SELECT count(*) = 0 FROM dst.stored_feed_attempt'

open_session late
in_session late 'BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT' >/dev/null
in_session holder 'SELECT pg_advisory_unlock(1)' >/dev/null
is "$(sql "$slow_load")" ok 'and neither a lock nor a used key'
is "$(in_session late "$slow_load; COMMIT")" duplicate 'an older snapshot still sees that the key is used'

open_session loader
is "$(in_session loader "SELECT dst_feed_begin('f', 'file')")" started 'an outside loader starts'
is "$(sql "SELECT dst_feed_run('f', '')")" skipped 'its lock outlives its transaction'
is "$(verdict)" 'data 0h old' 'the gate stays open while it lives'
in_session loader "SELECT dst_feed_report('f', jsonb_build_object('generated_at', now()))" >/dev/null
kill_session loader
like "$(verdict)" 'last run failed' 'its death is a failed run, though it had dated its data'

open_session retry
is "$(in_session retry "SELECT dst_feed_begin('f', 'file')")" started 'the next loader starts'
like "$(verdict)" 'last run failed' 'the failure stands while it loads'
in_session late 'BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT' >/dev/null
in_session retry "BEGIN; SELECT dst_feed_end('f', true)" >/dev/null
is "$(sql "SELECT dst_feed_begin('f', 'file')")" skipped 'the lock is held until the end is committed'
in_session retry COMMIT
is "$(verdict)" 'data 0h old' 'its success opens the gate'
in_session late COMMIT

in_session retry "SELECT dst_feed_begin('f')" >/dev/null
in_session late 'BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT' >/dev/null
in_session retry "SELECT dst_feed_end('f', true)" >/dev/null
is "$(in_session late "SELECT state #>> '{last_run,status}' FROM dst.feed WHERE name = 'f'; COMMIT")" ok \
  'a loader that ended after a snapshot was taken is not taken for dead'

in_session retry "BEGIN; SELECT dst_feed_begin('f'); ROLLBACK; SELECT dst_feed_end('f', false)" >/dev/null
like "$(verdict)" 'last run failed' 'a loader can roll back and then report its failure'
is "$(sql "SELECT dst_feed_begin('f')")" started 'which frees the lock'
wait_for "SELECT count(*) = 0 FROM pg_locks WHERE locktype = 'advisory'"
sql "SELECT dst_feed_report('f', jsonb_build_object('generated_at', now()))" >/dev/null
is "$(verdict)" 'data 0h old' 'a scan that comes after a dead loader opens the gate'

in_session holder "BEGIN; SELECT dst_feed_report('new', '{\"a\": 1}')" >/dev/null
send late "SELECT dst_feed_report('new', '{\"b\": 2}')"
wait_until_blocked late
in_session holder COMMIT
receive late >/dev/null
is "$(sql "SELECT state FROM dst.feed WHERE name = 'new'")" '{"a": 1, "b": 2}' 'racing reporters keep both keys'

# With no worker to write it down, a failure must show all the same.
new_cluster alone 'max_worker_processes = 0'
PGHOST=$scratch/alone
fresh_database feeds
run="SELECT dst_feed_run('f', '')"
cancelled="SELECT dst_feed_run('f', 'SELECT pg_cancel_backend(pg_backend_pid()), pg_sleep(60)')"
declare -A undone=(
  [a cancel]=$cancelled
  [a timeout]="SET statement_timeout = 500; SELECT dst_feed_run('f', 'SELECT pg_sleep(60)')"
  [a cancel that is caught]="DO \$\$ BEGIN ${cancelled/SELECT/PERFORM}; EXCEPTION WHEN query_canceled THEN END \$\$"
  [a rollback]="BEGIN; $run; ROLLBACK"
  [a rollback of a failure]="BEGIN; SELECT dst_feed_run('f', 'SELECT 1 / 0'); ROLLBACK"
  [a rollback to a savepoint]="BEGIN; SAVEPOINT s; $run; ROLLBACK TO s; COMMIT"
  [a rollback of dst_feed_begin]="BEGIN; SELECT dst_feed_begin('f'); ROLLBACK"
)
for cause in "${!undone[@]}"; do
  wait_for "SELECT ($run) = 'ok'"
  opened=$(verdict)
  sql <<<"${undone[$cause]}" &>/dev/null || true
  like "$opened, $(verdict)" '^data 0h old, .*last run failed' "$cause closes the gate"
done
sql 'VACUUM FULL dst.stored_feed_attempt' "SELECT dst_feed_report('f', '{\"note\": 1}')" >/dev/null
like "$(verdict)" 'last run failed' 'a report with no data leaves it closed'
sql "SELECT dst_feed_report('f', jsonb_build_object('generated_at', now()))" >/dev/null
is "$(verdict)" 'data 0h old' 'newer data opens it'

open_session older
open_session slow
in_session slow "BEGIN; $run" >/dev/null
in_session older 'BEGIN ISOLATION LEVEL REPEATABLE READ; SELECT' >/dev/null
in_session slow COMMIT
is "$(in_session older "SELECT ok FROM dst.feed, dst_can_inform(state); COMMIT")" t \
  'a run that committed after a snapshot was taken is not taken for undone'

in_session slow "BEGIN; $run" >/dev/null
as_server_user "$("$pg_config" --bindir)/pg_ctl" -s -D "$PGHOST/data" -m immediate stop
start_cluster "$PGHOST"
like "$(verdict)" 'last run failed' 'a crash of the server closes the gate'

done_testing
