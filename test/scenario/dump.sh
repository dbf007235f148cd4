#!/usr/bin/env bash
# pg_dump and pg_restore carry everything, and DROP EXTENSION leaves nothing.
source test/scenario/lib.sh
fresh_database dumped
sql '\i test/fixtures/market_in_use.sql' \
  "INSERT INTO dst.briefing VALUES ('daily', 'Daily', 'market', '{takings}')" \
  "SELECT dst_create_table('market', 'market')" "SELECT dst_briefing('daily')" "SELECT dst_feed_run('scales', '')" \
  "INSERT INTO dst.stored_feed_attempt VALUES ('scales', now())" >/dev/null

fingerprint() { sql '\i test/fixtures/fingerprint.sql'; }
original=$(fingerprint)
unlike "$original" '\|0\|' 'the fixture fills every table'

restore_plain() { pg_dump dumped | psql -Xq -v ON_ERROR_STOP=1 >/dev/null; }
restore_custom() { pg_dump -Fc dumped | pg_restore --exit-on-error -d "$PGDATABASE"; }
restore_parallel() {
  pg_dump -Fd -j 4 -f "$scratch/dump" dumped && pg_restore --exit-on-error -j 4 -d "$PGDATABASE" "$scratch/dump"
}

for format in plain custom parallel; do
  createdb "restored_$format"
  PGDATABASE=restored_$format
  ok "a $format dump restores" "restore_$format"
  is "$(fingerprint)" "$original" 'with every row'
  is "$(sql "SELECT outcome('takings in malmo'), outcome('twice the top stall number')")" \
    '[[166500]]|[[6]]' 'the lens, its dictionary and its certified answers serve'
  is "$(sql 'SELECT sum(takings) FROM town_takings')" 500500 'and so does a view that asks'
  is "$(sql 'SELECT sum(takings) FROM market')" 500500 'and the lens as a table'
  is "$(sql 'SET ROLE pg_monitor' "SELECT dst_feed_run('till', '', 'opening day')")" duplicate \
    "a feed's grant and keys hold"
  is "$(sql 'SELECT name FROM dst.feed, dst_can_inform(state) WHERE NOT ok')" scales 'a run that was undone has still failed'
  ok 'new rows do not collide' sql \
    "INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('market', 'one', 'SELECT 1')"
done

is "$(sql "SELECT count(*) FROM pg_constraint WHERE connamespace = 'dst'::regnamespace AND contype = 'f'")" 0 \
  'no foreign key makes the order of a restore matter'
sql "SELECT dst_drop_lens('market', true), dst_purge('0')" 'DELETE FROM dst.feed' 'DELETE FROM dst.briefing' >/dev/null
is "$(fingerprint | grep -v '|0|' | cut -d'|' -f1 | grep -v _seq | xargs)" \
  'allowed_function stored_anchor_vector stored_feed_grant' 'yet rows go with what they belong to'

sql 'CREATE ROLE dump_backup LOGIN IN ROLE pg_read_all_data'
ok 'pg_read_all_data is enough to take a dump' pg_dump -U dump_backup -f /dev/null dumped

catalog_size() {
  sql "SELECT (SELECT count(*) FROM pg_class), (SELECT count(*) FROM pg_proc), (SELECT count(*) FROM pg_type),
    (SELECT count(*) FROM pg_namespace), (SELECT count(*) FROM pg_depend), (SELECT count(*) FROM pg_roles),
    (SELECT count(*) FROM pg_shdepend), (SELECT count(*) FROM pg_db_role_setting)"
}
createdb dropped
PGDATABASE=dropped
before=$(catalog_size)
sql 'CREATE EXTENSION dst' '\i test/fixtures/market_in_use.sql' 'DROP VIEW town_takings' \
  'DROP EXTENSION dst' 'DROP TABLE sale, stall' 'DROP FUNCTION project, outcome, doubled'
is "$(catalog_size)" "$before" 'DROP EXTENSION leaves nothing'
like "$(sql_error 'CREATE EXTENSION dst' '\i test/fixtures/market.sql' "SELECT outcome('takings')" \
  'DROP EXTENSION dst' 'CREATE EXTENSION dst' "SELECT dst_ask('takings', 'market')")" 42704 \
  'not even a cached lens'

sql 'DROP EXTENSION dst' 'CREATE SCHEMA "Ask Me"' 'CREATE EXTENSION dst SCHEMA "Ask Me"'
is "$(sql 'SET search_path = public, "Ask Me"' 'DROP TABLE sale, stall' 'DROP FUNCTION project, outcome' \
  '\i test/fixtures/market_in_use.sql' 'RESET search_path' 'SELECT sum(takings) FROM town_takings')" 500500 \
  'the extension works in a schema of any name'

done_testing
