#!/usr/bin/env bash
# What another edition of dst or of its libraries derived is never trusted, and gets rebuilt.
source test/releases/lib.sh
new_cluster main 'max_worker_processes = 0' 'wal_level = logical'
PGHOST=$scratch/main
PGOPTIONS='-c client_min_messages=error' sql '\i test/releases/in_use.sql' >/dev/null

derived() { sql '\i test/fixtures/fingerprint.sql' | grep -E '^(routing_word|stored_(lens|value|dictionary|certified_answer|ruling))\|'; }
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
is "$(replayed "statement NOT LIKE '%dst.review_queue%'")" '' 'outdated lenses answer as they did'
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
is "$(replayed "statement LIKE '%dst.review_queue%'")" '' \
  'and the review queue has its rulings again'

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

sql 'UPDATE dst.stored_dictionary SET source = rtrim(source)' 'ALTER TABLE sale RENAME amount TO price'
like "$(sql_error "SELECT dst_ask('takings', 'market')")" '55000: cannot compile lens "market".*amount' \
  'a lens that cannot be compiled names the cause'
is "$(as_pilot "SELECT served('dues')")" 'answered port resolver verified [[9630]]' 'the others answer'
ok 'and are rebuilt' rebuilt "name <> 'market'"
sql "SELECT dst_apply(replace(replace(project()::text, 'amount', 'price'), 'till}', 'till, max_hours: 1000000}')::jsonb)" >/dev/null
is "$(sql "SELECT served('takings in turku'), served('twice the top stall number')")" \
  'answered market resolver verified [[334000]]|answered market certified verified [[6]]' \
  'an apply mends it, with its dictionary and its certified answers'
is "$(outdated)" '' 'and rebuilds it'
unlike "$(grep -a 'could not rebuild' "$PGHOST/server.log")" 'lens "(port|finance)"' \
  "a subscriber's lenses, whose tables it lacks, were left to the publisher"

sql 'DROP FUNCTION "Old Port".levy' 'CREATE FUNCTION public.levy(integer) RETURNS integer LANGUAGE sql RETURN 1'
outdate
as_pilot "SELECT served('tonnage')" >/dev/null
rebuilt
is "$(sql "SELECT context -> 'functions' FROM dst.stored_lens WHERE name = 'port'")" '["\"Old Port\".levy(integer)"]' \
  'a rebuild does not approve a function that has taken the place of the applied one'

# Another Snowball --------------------------------------------------------------------------------

cp "$OTHER_STEMMER" "$scratch/stemmer.so"
edition() { sql 'SELECT DISTINCT edition FROM dst.stored_lens'; }
before=$(edition)
LD_PRELOAD=$scratch/stemmer.so restart_cluster main 'max_worker_processes = 0'
is "$(sql "SELECT dst_route('tonnage') ->> 'lens', dst_route('takings') ->> 'method'")" 'port|resolver' \
  'the router finds its lenses under another stemmer'
LD_PRELOAD=$scratch/stemmer.so restart_cluster main 'max_worker_processes = 8'
sql "SELECT dst_route('tonnage')" >/dev/null
ok 'whose stems are then stored' wait_for "SELECT bool_and(edition <> '$before') FROM dst.stored_lens"
is "$(sql "SELECT dst_route('tonnage') ->> 'lens'")" port 'and serve'

done_testing
