#!/usr/bin/env bash
# Another connection alters a table, and money under a locale with a decimal comma.
source test/scenario/lib.sh

mkdir "$scratch/locales"
localedef -i de_DE -f UTF-8 "$scratch/locales/de_DE.UTF-8"
LOCPATH=$scratch/locales new_cluster german
export PGHOST=$scratch/german
fresh_database drift
sql "CREATE TABLE kite (id int PRIMARY KEY, name text, span int NOT NULL, price money)" \
  "INSERT INTO kite VALUES (1, 'Delta', 2, 12.5), (2, 'Sled', 1, 0)" \
  "SELECT dst_apply(dst_draft('public') || jsonb_build_object('lenses/public/evals/cases.yaml',
     '[{question: top 1 kite by span, reference_sql: \"SELECT name, span FROM kite WHERE id = 1\"}]'))" >/dev/null
widest="SELECT dst_ask('top 1 kite by span', 'public') #>> '{rows,0,0}'"
verdict="SELECT verdict FROM dst_test('public')"

open_session asker
open_session tester
open_session owner
is "$(in_session asker "$widest")" Delta 'an asker has the lens in its cache'
is "$(in_session tester "SET client_min_messages = warning; $verdict")" correct 'and so has a tester'
in_session owner "BEGIN; ALTER TABLE kite ALTER span DROP NOT NULL; INSERT INTO kite VALUES (3, 'Box')"
send asker "$widest"
send tester "$verdict"
wait_for "SELECT count(*) = 2 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
in_session owner COMMIT
is "$(receive asker)" Delta 'an ask that waited for an ALTER TABLE goes by the altered table'
is "$(receive tester)" correct 'so does a test'
is "$(sql "$widest")" Delta 'so does a new connection'

sql "SELECT dst_create_view('prices', 'price of kite \"Delta\"', 'public')" >/dev/null
is "$(sql "SET lc_monetary = 'de_DE.UTF-8'" "SELECT total::numeric FROM dst_rows('total price', 'public') AS (total money)" \
  'SELECT price::numeric::float8 FROM prices')" $'12.50\n12.5' 'money keeps its size under any lc_monetary'

done_testing
