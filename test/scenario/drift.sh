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

in_session owner "DELETE FROM kite WHERE id = 3; ALTER TABLE kite ALTER span SET NOT NULL"
is "$(in_session asker "$widest")" Delta 'the column is NOT NULL again'
in_session owner "BEGIN; ALTER TABLE kite ALTER span DROP NOT NULL; INSERT INTO kite VALUES (3, 'Box', NULL);
  SELECT FROM dst_apply(dst_draft('public'))" >/dev/null
send asker "$widest"
wait_for "SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
in_session owner COMMIT
is "$(receive asker)" Delta 'an apply along with the ALTER TABLE does not hide it'

# The view keeps its columns, so the lens does not drift. Only the inspected statement is out of date.
sql "CREATE SCHEMA yard" "CREATE TABLE old_reel AS SELECT 1 AS id, 10 AS metres" \
  "CREATE TABLE new_reel AS SELECT 1 AS id, 20 AS metres" "CREATE VIEW yard.reel AS TABLE old_reel" \
  "SELECT dst_apply(dst_draft('yard'))" >/dev/null
metres="SELECT dst_ask('total metres', 'yard') #>> '{rows,0,0}'"
is "$(in_session asker "$metres")" 10 'an asker has the statement in its cache'
in_session owner "BEGIN; CREATE OR REPLACE VIEW yard.reel AS TABLE new_reel"
send asker "$metres"
wait_for "SELECT count(*) = 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"
in_session owner COMMIT
is "$(receive asker)" 20 'an ask that waited for a view to be replaced reads the new one'

# Each read of the view has another connection add a label to its enum, while any are left.
sql >/dev/null <<SQL
SET client_min_messages = warning;
CREATE EXTENSION dblink;
CREATE SCHEMA sky;
CREATE TYPE quarter AS ENUM ('north');
CREATE TABLE labels_left AS SELECT 0 AS n;
CREATE PROCEDURE add_label() LANGUAGE plpgsql AS \$\$ BEGIN
  UPDATE public.labels_left SET n = n - 1 WHERE n > 0;
  IF FOUND THEN EXECUTE format('ALTER TYPE public.quarter ADD VALUE %L', txid_current()); END IF;
END \$\$;
CREATE FUNCTION blow() RETURNS int LANGUAGE plpgsql AS \$\$ BEGIN
  PERFORM public.dblink_exec('host=$PGHOST dbname=drift user=postgres', 'CALL public.add_label()');
  PERFORM FROM public.labels_left; -- Taking a lock reads the news.
  RETURN 7;
END \$\$;
CREATE VIEW sky.gust AS SELECT 1 AS id, 'north'::quarter AS quarter, blow() AS force;
SELECT dst_apply(dst_draft('sky'));
SQL
force="SELECT dst_ask('total force', 'sky') #>> '{rows,0,0}'"
is "$(sql 'UPDATE labels_left SET n = 4' "$force")" 7 'an ask outlasts several changes'
like "$(sql 'UPDATE labels_left SET n = 100' '\set VERBOSITY verbose' "$force" 2>&1)" '40001.*kept changing' \
  'but gives no figure if they go on'

sql "SELECT dst_create_view('prices', 'price of kite \"Delta\"', 'public')" >/dev/null
is "$(sql "SET lc_monetary = 'de_DE.UTF-8'" "SELECT total::numeric FROM dst_rows('total price', 'public') AS (total money)" \
  'SELECT price::numeric::float8 FROM prices')" $'12.50\n12.5' 'money keeps its size under any lc_monetary'

done_testing
