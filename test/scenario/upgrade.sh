#!/usr/bin/env bash
# An upgraded install equals a fresh one and keeps its rows: from each script in sql/released, and
# from a made-up older version, which shows that the comparison can fail.
source test/scenario/lib.sh
shopt -s nullglob
scripts=$DST_ROOT$("$pg_config" --sharedir)/extension

# Only --binary-upgrade dumps an extension's own objects. Its OIDs are left out.
definitions() {
  pg_dump --binary-upgrade --schema-only | grep -vE "binary_upgrade|relfrozenxid|^WHERE oid|^--|^.(un)?restrict|^$"
  sql "SELECT unnest(extconfig)::regclass::text, unnest(extcondition) FROM pg_extension ORDER BY 1"
}

row_counts() { sql '\i test/fixtures/fingerprint.sql' | cut -d'|' -f1,2; }

# install_old VERSION DATABASE
install_old() {
  createdb "$2"
  PGDATABASE=$2
  sql "CREATE EXTENSION dst VERSION '$1'"
}

check_upgrade() {
  install_old "$1" "from_${1//./_}"
  sql '\i test/fixtures/market_in_use.sql'
  local before
  before=$(row_counts)
  sql 'ALTER EXTENSION dst UPDATE'
  is "$(diff <(echo "$fresh") <(definitions))" '' "an upgrade from $1 equals a fresh install"
  is "$(grep -vxF -f <(row_counts) <<<"$before")" '' 'and keeps its rows'
  is "$(sql "SELECT outcome('takings in malmo'), outcome('twice the top stall number')")" \
    '[[166500]]|[[6]]' 'which still serve'
}

fresh_database upgrade_fresh
sql '\i test/fixtures/market_in_use.sql'
fresh=$(definitions)
current=$(sql "SELECT extversion FROM pg_extension WHERE extname = 'dst'")

for released in sql/released/dst--*.sql; do
  version=$(basename "${released#*--}" .sql)
  if [[ $version == "$current" ]]; then
    ok "sql/ is as released in $version; a change needs a new version" \
      cmp "$released" "$scripts/dst--$current.sql"
  else
    cp "$released" "$scripts"
    check_upgrade "$version"
  fi
done

# The made-up version has no briefings.
at_exit rm -f "$scripts/dst--0.0.0.sql" "$scripts/dst--0.0.0--$current.sql"
for script in sql/*.sql; do
  [[ $script == *briefing* ]] || cat "$script"
done >"$scripts/dst--0.0.0.sql"
cat sql/*briefing.sql >"$scripts/dst--0.0.0--$current.sql"
check_upgrade 0.0.0

for forgotten in '^GRANT' '^COMMENT ON COLUMN' 'config_dump'; do
  grep -v "$forgotten" sql/*briefing.sql >"$scripts/dst--0.0.0--$current.sql"
  install_old 0.0.0 "faulty_$checks"
  sql '\i test/fixtures/market_in_use.sql' 'ALTER EXTENSION dst UPDATE'
  ok "an upgrade that forgets $forgotten is told apart" test "$(definitions)" != "$fresh"
done

done_testing
