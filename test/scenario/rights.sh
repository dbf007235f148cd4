#!/usr/bin/env bash
# Rights and owners through an upgrade from 0.1.0, and through dumps.
source test/scenario/lib.sh
script=$DST_ROOT$("$pg_config" --sharedir)/extension/dst--0.1.0.sql
cp sql/released/dst--0.1.0.sql "$script"
at_exit rm -f "$script"
new_cluster own_rights
PGHOST=$scratch/own_rights PGDATABASE=postgres
roles=(favoured late blanketed named)
for role in "${roles[@]}"; do sql "CREATE ROLE $role"; done

defaults() {
  local kind
  for kind in TABLES SEQUENCES FUNCTIONS SCHEMAS; do sql "ALTER DEFAULT PRIVILEGES GRANT ${2:-ALL} ON $kind TO $1"; done
}

declare -A task=(
  [values]='TABLE dst.stored_value' [rulings]='TABLE dst.ruling' [runs]='TABLE dst.stored_feed_attempt'
  [keys]='TABLE dst.stored_feed_key' [certified]='TABLE dst.certified_answer' [brief]='DELETE FROM dst.briefing'
  [purge]="SELECT dst_purge('1 day')" [export]='SELECT dst_export()' [feed]="SELECT dst_feed_report('till', '{}')"
  [create]='CREATE TABLE dst.mine ()' [lenses]='TABLE dst.lens'
)
# Each role, with the tasks that it can do.
powers() {
  local role name
  for role in "${roles[@]}"; do
    printf '\\echo %s:\n' "$role"
    for name in $(printf '%s\n' "${!task[@]}" | sort); do
      echo "BEGIN; SET ROLE $role; ${task[$name]} \\g /dev/null"$'\n'"SELECT '$name'; ROLLBACK;"
    done
  done | psql -XqAt 2>/dev/null | xargs
}
expected='favoured: feed lenses late: certified keys lenses blanketed: lenses named: brief certified lenses purge'

# restore NAME DUMP [STATEMENT]
restore() {
  createdb "$1"
  PGDATABASE=$1
  sql "${3:-SELECT}" >/dev/null
  sql <"$2" >/dev/null
}

createdb old
PGDATABASE=old
defaults favoured
sql 'ALTER DEFAULT PRIVILEGES GRANT SELECT ON TABLES TO PUBLIC' "CREATE EXTENSION dst VERSION '0.1.0'" \
  'GRANT EXECUTE ON ALL FUNCTIONS IN SCHEMA public TO blanketed' 'GRANT EXECUTE ON FUNCTION dst_purge TO named' \
  'GRANT DELETE ON dst.briefing TO named' 'GRANT SELECT, INSERT ON dst.certified_answer TO named' \
  'GRANT SELECT ON dst.stored_feed_key, dst.certified_answer TO late' "SELECT dst_feed_grant('till', 'favoured')" >/dev/null
defaults late
pg_dump >"$scratch/old.sql"

like "$(sql 'ALTER EXTENSION dst UPDATE' 2>&1)" 'WARNING.*made to blanketed\.' 'an update names the roles with a blanket grant'
is "$(powers)" "$expected" 'it takes back default privileges, and keeps what was granted by name'
pg_dump >"$scratch/new.sql"

restore from_new "$scratch/new.sql" 'ALTER DEFAULT PRIVILEGES GRANT ALL ON TABLES TO blanketed'
is "$(powers)" "$expected" 'a later dump has those grants, and defaults in its target add none'

# That dump has no trace of a grant that a default had already made.
restore from_old "$scratch/old.sql"
is "$(powers)" "${expected/favoured: feed/favoured:}" 'a dump of 0.1.0 brings no default privileges back'

PGDATABASE=postgres
fresh_database traced
for role in kept renamed replaced dropped; do
  sql "CREATE ROLE $role" "SET ROLE $role" "SELECT dst_ask('from $role')" >/dev/null
done
sql 'ALTER ROLE renamed RENAME TO married' 'DROP ROLE replaced, dropped' 'CREATE ROLE replaced'
pg_dump >"$scratch/traced.sql"
sql 'DROP ROLE kept, married, replaced' 'CREATE ROLE replaced' 'CREATE ROLE married' 'CREATE ROLE kept'
restore retraced "$scratch/traced.sql"
sql 'CREATE ROLE dropped'
is "$(for role in kept married replaced dropped; do sql "SET ROLE $role" 'SELECT question FROM dst.trace'; done | xargs)" \
  'from kept from renamed' 'under new OIDs each role has its own traces, and no forerunner of its name'
is "$(sql 'SELECT count(*) FROM dst.trace')" 4 'no trace is lost'

done_testing
