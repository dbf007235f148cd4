#!/usr/bin/env bash
# Asks are served from a streaming standby.
source test/scenario/lib.sh
new_cluster primary
PGHOST=$scratch/primary
fresh_database market
sql '\i test/fixtures/market.sql' "INSERT INTO dst.briefing VALUES ('daily', NULL, 'market', '{takings}')"
new_standby standby
on_standby() { PGHOST=$scratch/standby "$@"; }

on_standby open_session reader
ask() { in_session reader "SELECT outcome('$1')"; }

is "$(in_session reader 'SELECT pg_is_in_recovery()')" t 'the reader is on a standby'
is "$(ask 'takings in Turku')" '[[334000]]' 'it answers, with routing and the dictionary'
is "$(ask 'the first market day')" '[["2024-01-01"]]' 'it serves a certified answer'
is "$(ask 'takings by weather')" declined 'it declines'
is "$(in_session reader "SELECT dst_ask('takings in 2024')::jsonb ? 'trace_id'")" f 'it claims no trace'
ok 'the trace is in its log' grep -q '"takings in 2024"' "$scratch/standby/server.log"
like "$(in_session reader "SELECT dst_briefing('daily')")" 500,500 'it renders a briefing'
like "$(on_standby sql_error "SELECT dst_feed_begin('till')")" 25006 'a feed cannot run there'

sql 'SELECT dst_apply(project(2))' >/dev/null
catch_up standby
is "$(ask takings)" '[[1001000]]' 'an apply reaches a connection that is open'

open_session loader
in_session loader "SELECT dst_feed_begin('till')" >/dev/null
catch_up standby
is "$(ask takings)" '[[1001000]]' "a loader on the primary is not taken for dead"
in_session loader "SELECT dst_feed_end('till', false)" >/dev/null
catch_up standby
is "$(ask takings)" data_blind 'its failure closes the gate'

in_session loader "SELECT dst_feed_run('till', ''); BEGIN; SELECT dst_feed_run('till', '')" >/dev/null
catch_up standby
is "$(ask takings)" '[[1001000]]' 'a run that is under way leaves it open'
in_session loader "ROLLBACK; SELECT pg_switch_wal()" >/dev/null
catch_up standby
is "$(ask takings)" data_blind 'and closes it when it is undone'

in_session loader "SELECT dst_feed_run('till', ''); SELECT dst_feed_begin('till')" >/dev/null
catch_up standby
kill_session loader
ok 'so does a loader that goes away' on_standby wait_for "SELECT outcome('takings') = 'data_blind'"

done_testing
