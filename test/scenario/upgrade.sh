#!/usr/bin/env bash
# A database that a release filled comes up whole: after ALTER EXTENSION, and from its dump.
source test/releases/lib.sh
scripts=$DST_ROOT$("$pg_config" --sharedir)/extension
current=$(sql "SELECT default_version FROM pg_available_extensions WHERE name = 'dst'")

# Only --binary-upgrade dumps an extension's own objects. Its OIDs are left out.
definitions() {
  pg_dump --binary-upgrade --schema-only | grep -vE "binary_upgrade|relfrozenxid|^WHERE oid|^--|^.(un)?restrict|^$"
  sql "SELECT unnest(extconfig)::regclass::text, unnest(extcondition) FROM pg_extension ORDER BY 1"
}

# load VERSION DATABASE [STATEMENT]: runs the statement, and then restores that release's dump.
load() {
  createdb --maintenance-db=postgres "$2"
  PGDATABASE=$2
  sql "${3:-SELECT}" >/dev/null
  grep -vE "$roles" "test/releases/$1.sql" | sql >/dev/null
}
roles='^(CREATE ROLE|ALTER ROLE|GRANT [a-z_]+ TO) '

# A query for a digest of each table, in the columns that it has now.
digest_query() {
  sql "SELECT string_agg(format('SELECT %L, md5(string_agg(kept::text, chr(10) ORDER BY kept::text))
                                 FROM (SELECT %s FROM dst.%I) kept', table_name, columns, table_name), ';')
       FROM (SELECT table_name, string_agg(quote_ident(column_name), ', ') AS columns
             FROM information_schema.columns JOIN pg_tables ON (schemaname, tablename) = (table_schema, table_name)
             WHERE table_schema = 'dst' GROUP BY 1) tables"
}

check_whole() {
  is "$(replayed)" '' "$1 gives all that the release gave, with nothing applied"
  ok 'what is derived gets rebuilt' rebuilt
  is "$(replayed)" '' 'and it still does'
}

check_release() {
  local version=$1 script=$scripts/dst--$1.sql
  cp "sql/released/dst--$version.sql" "$script"
  at_exit rm -f "$script"
  new_cluster "$version"
  PGHOST=$scratch/$version PGDATABASE=postgres
  grep -E "$roles" "test/releases/$version.sql" | sql

  load "$version" updated "CREATE EXTENSION dst VERSION '$version'"
  digests=$(digest_query)
  rows=$(sql "$digests")
  unlike "$rows" $'\\|(\n|$)' "the dump of $version fills every table"
  ok 'and records what it gave' test "$(sql 'SELECT count(result) FROM recorded')" -gt 30
  like "$(sql_error "SELECT dst_ask('takings')")" '55000.*ALTER EXTENSION dst UPDATE' \
    'until it is updated, an ask says what to run'
  sql 'ALTER EXTENSION dst UPDATE'
  local updated
  updated=$(definitions)
  is "$(sql "$digests")" "$rows" 'it has every row'
  check_whole "$version, updated,"

  load "$version" restored
  is "$(diff <(echo "$updated") <(definitions))" '' 'an update defines what a fresh install does'
  is "$(sql "$digests")" "$rows" 'it has every row'
  check_whole "$version, restored,"

  load "$version" recompiled
  sql "UPDATE dst.stored_lens SET compiled = regexp_replace(compiled, '^[^;]*', 'another form')"
  check_whole "$version, in a compiled form that cannot be read,"
}

for released in sql/released/dst--*.sql; do
  version=$(basename "${released#*--}" .sql)
  if [[ $version == "$current" ]]; then
    ok "sql/ is as released in $version; a change needs a new version" \
      cmp "$released" "$scripts/dst--$current.sql"
  else
    check_release "$version"
  fi
done

# The comparisons can fail.
before=$(definitions)
for slip in 'REVOKE SELECT ON dst.lens FROM PUBLIC' "COMMENT ON COLUMN dst.lens.name IS 'x'" \
  'ALTER TABLE dst.stored_flag ADD COLUMN extra text'; do
  sql "$slip"
  ok "\"$slip\" is told apart" test "$(definitions)" != "$before"
  before=$(definitions)
done
sql "DELETE FROM dst.stored_value WHERE other_name"
like "$(replayed)" 'German tonnage' 'so is a loss of rows'

done_testing
