#!/usr/bin/env bash
# A database that publishes all its tables, and a connection that stays open on its subscriber.
source test/scenario/lib.sh
new_cluster publisher 'wal_level = logical'
PGHOST=$scratch/publisher
fresh_database copy
sql 'CREATE ROLE reader' 'CREATE TABLE stall (id integer PRIMARY KEY, name text, town text)' \
  'CREATE TABLE sale (id integer PRIMARY KEY, stall_id integer, sold_on date, amount integer)' \
  'GRANT SELECT ON sale, stall TO reader' 'CREATE FUNCTION doubled(n integer) RETURNS integer LANGUAGE sql RETURN n * 2'
open_session reader
fresh_database market
sql 'CREATE PUBLICATION everything FOR ALL TABLES' '\i test/fixtures/market_in_use.sql' \
  "SELECT pg_create_logical_replication_slot('everything', 'pgoutput')" >/dev/null
on_copy() { PGDATABASE=copy "$@"; }
on_copy sql "CREATE SUBSCRIPTION everything CONNECTION 'host=$PGHOST dbname=market' PUBLICATION everything
             WITH (create_slot = false)"
on_copy wait_for "SELECT bool_and(srsubstate IN ('s', 'r')) FROM pg_subscription_rel"

# publish STATEMENT...: runs them, and waits until the subscriber has them.
publish() {
  sql "$@" "UPDATE stall SET name = 'Figs $((++published))' WHERE id = 1" >/dev/null
  on_copy wait_for "SELECT name = 'Figs $published' FROM stall WHERE id = 1"
}
published=0
ask() { in_session reader "SELECT coalesce(r ->> 'rows', r ->> 'status') FROM CAST(dst_ask('$1', 'market') AS jsonb) AS r"; }
in_session reader 'SET ROLE reader'

is "$(sql "SELECT string_agg(relname, ' ') FROM pg_class WHERE relnamespace = 'dst'::regnamespace AND relkind = 'r'
           AND relreplident <> 'f' AND oid NOT IN (SELECT indrelid FROM pg_index WHERE indisprimary)")" '' \
  'every table has a replica identity'
is "$(sql "SELECT tgrelid::regclass FROM pg_trigger WHERE tgname = 'invalidate_cache'
           EXCEPT SELECT tgrelid FROM pg_trigger WHERE tgname = 'invalidate_subscriber'")" '' \
  'and every cached one tells a subscriber of its changes'

is "$(ask 'takings in Turku')" '[[334000]]' 'the subscriber answers'
publish 'SELECT dst_apply(project(2))'
is "$(ask 'takings in Turku')" '[[668000]]' 'an apply reaches its open connection'
is "$(ask 'Oulu takings')" declined 'a word is unknown'
publish "UPDATE stall SET town = 'Oulu' WHERE id = 3" 'SELECT dst_probe()'
is "$(ask 'Oulu takings')" '[[333000]]' 'until it is stored and probed'
is "$(ask 'twice the top stall number')" '[[6]]' 'a certified answer is served'
publish 'DELETE FROM dst.allowed_function'
unlike "$(ask 'twice the top stall number')" 6 'until its function is no longer allowed'
is "$(ask 'the first market day')" '[["2024-01-01"]]' 'another is served'
publish "UPDATE dst.certified_answer SET status = 'retired'"
is "$(ask 'the first market day')" declined 'until it is retired'
publish "SELECT dst_flag((dst_ask('takings') ->> 'trace_id')::uuid, '')" "UPDATE dst.review_queue SET state = 'rejected'"
unlike "$(in_session reader "SELECT dst_ask('takings') ->> 'confidence'")" '^verified' 'a ruling arrives'

open_session loader
in_session loader "SELECT dst_feed_begin('till')" >/dev/null
publish SELECT
is "$(ask takings)" '[[1001000]]' 'a loader on the publisher is not taken for dead'
in_session loader "SELECT dst_feed_end('till', true); BEGIN; SELECT dst_feed_run('till', ''); ROLLBACK" >/dev/null
on_copy wait_for "SELECT NOT ok FROM dst.feed, dst_can_inform(state)"
is "$(ask takings)" data_blind 'a run that was undone closes the gate'

publish "SELECT dst_apply(replace(project()::text, '{group: everyone}', '{caller: postgres}')::jsonb)"
like "$(ask takings)" 'permission denied for lens' 'access that was revoked is gone'

ok 'all that deletes works on published tables' publish "SELECT dst_feed_run('till', '')" \
  "INSERT INTO dst.briefing VALUES ('daily', NULL, 'market', '{takings}')" "SELECT dst_briefing('daily')" \
  "SELECT dst_briefing('daily')" 'DELETE FROM dst.briefing' "SELECT dst_feed_revoke('till', 'pg_monitor')" \
  'DELETE FROM dst.feed' 'DELETE FROM dst.stored_anchor_vector' "SELECT dst_drop_lens('market', true), dst_purge('0')"
is "$(on_copy sql '\i test/fixtures/fingerprint.sql' | grep -v '|0|' | cut -d'|' -f1 | grep -v _seq | xargs)" \
  stored_trace 'and the subscriber is left with only its own traces'

done_testing
