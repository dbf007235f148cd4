#!/usr/bin/env bash
# Askers wait neither for each other nor for whoever is changing dst's tables.
source test/scenario/lib.sh
fresh_database crowded
sql '\i test/fixtures/market.sql' "INSERT INTO dst.briefing VALUES ('daily', NULL, 'market', '{takings}')"

# Every kind of write that an asker makes. Any wait for a lock would be an error.
asks="SET LOCAL lock_timeout = 100;
  SELECT outcome('takings in malmo'), outcome('takings by weather'), outcome('takings for town Oslo'),
         outcome('the first market day'), dst_briefing('daily') ~ '500,500',
         dst_flag((dst_ask('takings') ->> 'trace_id')::uuid, 'Odd.')"
answers='[[166500]]|declined|clarification|[["2024-01-01"]]|t|'
open_session warm
open_session writer
is "$(in_session warm "BEGIN; $asks; COMMIT")" "$answers" 'the asks work alone'

# during NAME STATEMENT: asks while the statement's transaction is open.
during() {
  unlike "$(in_session writer "BEGIN; $2")" ERROR "$1 is under way"
  is "$(in_session warm "BEGIN; $asks; COMMIT")" "$answers" 'a warm asker goes on as before'
  is "$(sql "BEGIN; $asks; COMMIT" 2>&1)" "$answers" 'and so does a new one'
  in_session writer ROLLBACK
}
during 'another ask' "$asks"
during 'an apply' 'SELECT dst_apply(project(2))'
during 'a probe' "UPDATE stall SET town = 'Oslo'; SELECT dst_probe()"
during 'a drop' "SELECT dst_drop_lens('market', true)"
during 'a ruling' "UPDATE dst.review_queue SET state = 'rejected'"
during 'a purge' "SELECT dst_purge('0')"
during 'a failing load' "SELECT dst_feed_run('till', 'SELECT 1 / 0')"
sql "SELECT dst_feed_run('till', '')" >/dev/null # The rollback has closed the gate.
during 'the deletion of a briefing' 'DELETE FROM dst.briefing'

in_session warm "BEGIN; $asks" >/dev/null
unlike "$(sql_error 'SET lock_timeout = 100' 'SELECT dst_apply(project(2))' 'SELECT dst_probe()')" ERROR \
  'an apply and a probe do not wait for an asker'
is "$(in_session warm "SELECT outcome('takings'); COMMIT")" '[[1001000]]' 'who sees the apply at once'

in_session writer "BEGIN; SELECT dst_drop_lens('market', true)" >/dev/null
send warm "INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('market', 'one', 'SELECT 1')"
wait_for "SELECT wait_event_type = 'Lock' FROM pg_stat_activity WHERE application_name = 'warm'"
in_session writer COMMIT
like "$(receive warm)" 'does not exist' 'an answer cannot be certified into a lens that is being dropped'
sql 'SELECT dst_apply(project())' 'SELECT dst_probe()' >/dev/null

echo "SELECT 1 / (outcome('takings in malmo') IN ('[[166500]]', '[[333000]]'))::int" >"$scratch/ask.sql"
printf '%s\n' '\set factor random(1, 2)' 'SELECT dst_apply(project(:factor))' >"$scratch/apply.sql"
echo 'SELECT dst_probe()' >"$scratch/probe.sql"
like "$(pgbench -n -c 8 -t 100 --random-seed=1 -f "$scratch/ask.sql@18" -f "$scratch/apply.sql@1" \
  -f "$scratch/probe.sql@1" 2>&1)" 'processed: 800/800' 'among applies and probes, no ask is wrong or deadlocks'

done_testing
