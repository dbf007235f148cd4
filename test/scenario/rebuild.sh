#!/usr/bin/env bash
# What another edition of dst or of its libraries derived is never trusted, and gets rebuilt.
source test/releases/lib.sh
new_cluster main 'max_worker_processes = 0' 'wal_level = logical'
PGHOST=$scratch/main
PGOPTIONS='-c client_min_messages=error' sql '\i test/releases/in_use.sql' >/dev/null

derived() { sql '\i test/fixtures/fingerprint.sql' | grep -E '^(routing_word|stored_(lens|value|dictionary|certified_answer|ruling))\|'; }
sql "UPDATE dst.stored_dictionary SET write_mark = ''" # A rebuild forgets it.
original=$(derived)

# As if every key and the compiled form had been made in another way.
outdate() {
  sql "UPDATE dst.stored_lens SET edition = 'other', compiled = 'dst lens 0;'" \
    'UPDATE dst.routing_word SET word = ~word, family = ~family' \
    'UPDATE dst.stored_value SET key = ~key' "UPDATE dst.stored_dictionary SET source = source || ' '" \
    'UPDATE dst.stored_certified_answer SET identity = ~identity, lookup_key = ~lookup_key, asked_key = ~asked_key' \
    'UPDATE dst.stored_ruling SET entry = ~entry'
}
outdated() { sql "SELECT string_agg(name, ' ' ORDER BY name) FROM dst.stored_lens WHERE edition = 'other'"; }
as_pilot() { sql 'SET ROLE pilot' "$@"; }

# With no worker ----------------------------------------------------------------------------------

outdate
is "$(replayed)" '' 'outdated lenses answer as they did'
is "$(as_pilot 'BEGIN READ ONLY' "SELECT served('German dues')")" 'answered port resolver verified [[30]]' \
  'in a read-only transaction too'
is "$(sql 'GRANT SELECT ON sale, stall TO stranger' 'SET ROLE stranger' "SELECT served('takings')")" \
  'answered market resolver verified [[500500]]' "and for a role that cannot see another lens's schema"
is "$(outdated)" 'finance inventory market port sales' 'asking writes none of it'

is "$(sql "SELECT DISTINCT change FROM dst_apply(dst_export('finance'))")" unchanged 'an apply of the same files changes nothing'
is "$(outdated)" 'inventory market port sales' 'but it rebuilds its lens'
is "$(sql 'BEGIN' "SELECT count(*) > 0 FROM dst_probe('market')" \
  "SELECT edition <> 'other' FROM dst.stored_lens WHERE name = 'market'" | xargs)" 't t' 'so does a probe'
is "$(sql 'BEGIN' "INSERT INTO dst.certified_answer (lens, question, sql)
    VALUES ('sales', 'how many customers came back for a second order', 'SELECT 1')" \
  "SELECT string_agg(status, ' ' ORDER BY id) FROM dst.certified_answer WHERE question ILIKE '%second order%'")" \
  'retired active' 'certifying a question again retires its old answer'

new_standby standby
is "$(PGHOST=$scratch/standby as_pilot "SELECT served('the heaviest arrival in 2024')")" \
  'answered port certified verified [[3000]]' 'a standby answers from outdated lenses'

# With one ----------------------------------------------------------------------------------------

stop_cluster "$scratch/standby"
restart_cluster main 'max_worker_processes = 8'
as_pilot "SELECT served('dues')" >/dev/null
ok 'one ask has every lens rebuilt' rebuilt
is "$(derived)" "$original" 'to the very rows that an apply, a probe and a ruling wrote'

outdate
sql 'CREATE TABLE unrestored AS TABLE dst.stored_value' "DELETE FROM dst.stored_value WHERE lens = 'port'" \
  'SELECT FROM dst.lens' >/dev/null
rebuilt "name <> 'port'"
is "$(outdated)" port 'a lens whose values are yet to be restored is left'
sql "INSERT INTO dst.stored_value SELECT * FROM unrestored WHERE lens = 'port'" 'SELECT FROM dst.lens' >/dev/null
ok 'until they are' rebuilt

sql "INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('port', 'fleet', 'SELECT 1'), ('port', 'armada', 'SELECT 2')" \
  "UPDATE dst.stored_certified_answer SET question = 'Fleet?' WHERE question = 'armada'"
outdate
is "$(as_pilot "SELECT served('fleet')")" 'answered port certified verified [[2]]' \
  'of two certified questions that are now one, the later is served'
rebuilt
is "$(sql "SELECT string_agg(status, ' ' ORDER BY id) FROM dst.certified_answer WHERE question ILIKE 'fleet%'")" \
  'retired active' 'and retires the earlier'

outdate
open_session holder
in_session holder "BEGIN; SELECT dst_probe('market')" >/dev/null
is "$(sql "SET lock_timeout = '5s'" "SELECT served('takings in Turku')")" \
  'answered market resolver verified [[334000]]' 'an ask does not wait for a rebuild'
ok 'nor does the worker' rebuilt "name <> 'market'"
in_session holder ROLLBACK
sql 'CREATE PUBLICATION everything FOR ALL TABLES' "SELECT served('takings')" >/dev/null
ok 'published tables are rebuilt too' rebuilt

createdb subscriber
PGDATABASE=subscriber sql 'CREATE EXTENSION dst'
outdate
sql 'DROP PUBLICATION everything' 'CREATE PUBLICATION lenses FOR TABLE dst.stored_lens' \
  "SELECT pg_create_logical_replication_slot('lenses', 'pgoutput')" >/dev/null
(
  PGDATABASE=subscriber
  sql "CREATE SUBSCRIPTION lenses CONNECTION 'host=$PGHOST dbname=postgres' PUBLICATION lenses
       WITH (create_slot = false)"
  wait_for 'SELECT count(*) = 5 FROM dst.stored_lens'
  sql 'SELECT count(*) FROM dst.lens' >/dev/null
)

# Files that no longer load -----------------------------------------------------------------------

# A dictionary outlasts the mending apply only if its read is written as it was.
sql 'UPDATE dst.stored_dictionary SET source = rtrim(source)' 'ALTER TABLE sale RENAME amount TO price'
like "$(sql_error "SELECT dst_ask('takings', 'market')")" '55000: cannot compile lens "market".*amount' \
  'a lens that cannot be compiled names the cause'
is "$(as_pilot "SELECT served('dues')")" 'answered port resolver verified [[9630]]' 'the others answer'
is "$(sql "SELECT dst_ask('weather on Mars') ->> 'status'")" declined 'a question for no lens is still declined'
like "$(sql "SELECT count(*) FROM dst.metric WHERE lens IN ('market', 'port')" 2>&1)" 'WARNING.*"market".*2$' \
  'a listing passes over it, with a warning'
ok 'the others are rebuilt' rebuilt "name <> 'market'"
sql "SELECT dst_apply(replace(replace(project()::text, 'amount', 'price'), 'till}', 'till, max_hours: 1000000}')::jsonb)" >/dev/null
is "$(sql "SELECT served('takings in turku'), served('twice the top stall number')")" \
  'answered market resolver verified [[334000]]|answered market certified verified [[6]]' \
  'an apply mends it, with its dictionary and its certified answers'
is "$(outdated)" '' 'and rebuilds it'
unlike "$(grep -a 'could not rebuild' "$PGHOST/server.log")" 'lens "(port|finance)"' \
  "a subscriber's lenses, whose tables it lacks, were left to the publisher"

sql 'CREATE TABLE public.ship AS TABLE "Old Port".ship LIMIT 1' \
  "UPDATE dst.stored_lens SET context = context || jsonb_build_object('search_path', 'public, ' || (context ->> 'search_path'))
   WHERE name = 'port'" \
  'DROP FUNCTION "Old Port".levy' 'CREATE FUNCTION public.levy(integer) RETURNS integer LANGUAGE sql RETURN 1'
outdate
is "$(as_pilot "SELECT served('tonnage')")" 'answered port resolver verified [[3210]]' \
  'a table of the same name, earlier on the search path, does not take the place of the applied one'
rebuilt
is "$(sql "SELECT context -> 'functions' FROM dst.stored_lens WHERE name = 'port'")" '["\"Old Port\".levy(integer)"]' \
  'a rebuild does not approve a function that has taken the place of the applied one'

# Another Snowball --------------------------------------------------------------------------------

# With few lenses the router would try them all, whatever their words.
sql "SELECT dst_apply(jsonb_build_object('lens.yaml', format('{name: a%s, select: {entities: [e%s]}}', n, n),
       'semantic/entities/e.yaml', format('{name: e%s, source: {table: stall}, fields: [{name: id}]}', n)))
     FROM generate_series(1, 60) AS n" 'CREATE TABLE old_words AS TABLE dst.routing_word' >/dev/null
routed() { sql "SELECT dst_route('dues') ->> 'lens'"; }
before=$(sql 'SELECT DISTINCT edition FROM dst.stored_lens')
cp "$OTHER_STEMMER" "$scratch/stemmer.so"
LD_PRELOAD=$scratch/stemmer.so restart_cluster main 'max_worker_processes = 0'
is "$(routed)" port 'the router finds its lens under another stemmer'
LD_PRELOAD=$scratch/stemmer.so restart_cluster main 'max_worker_processes = 8'
routed >/dev/null
ok 'whose stems are then stored' wait_for "SELECT bool_and(edition <> '$before') FROM dst.stored_lens"
is "$(routed)" port 'and serve'
sql 'TRUNCATE dst.routing_word' 'INSERT INTO dst.routing_word TABLE old_words'
unlike "$(routed)" port 'as the old ones would not have'

done_testing
