#!/usr/bin/env bash
# What a plain role can do to a superuser's settings, and what it leaves behind on a connection.
source test/scenario/lib.sh
new_cluster own_settings 'dst.max_rows_limit = 2'
PGHOST=$scratch/own_settings
fresh_database market
sql '\i test/fixtures/market.sql' 'CREATE ROLE plain LOGIN' 'CREATE ROLE trusted LOGIN' \
  'GRANT SELECT ON sale, stall TO PUBLIC' 'GRANT SET ON PARAMETER dst.max_rows_limit TO trusted' \
  'ALTER DATABASE market SET dst.compose = never' "ALTER ROLE plain SET dst.timeout_limit = '9s'"

count="SELECT json_array_length(dst_ask('list stalls') -> 'rows')"
in_force="SELECT ($count), current_setting('dst.compose'), current_setting('dst.timeout_limit')"
# as_plain STATEMENT...: goes on after an error, and prints the last line.
as_plain() { printf '%s;\n' "$@" | psql -XqAt -U plain 2>&1 | tail -n 1; }

for name in $(sql "LOAD 'dst'" "SELECT name FROM pg_settings WHERE name LIKE 'dst.%' AND context = 'superuser'") DST.Compose; do
  like "$(PGOPTIONS="-c $name=1" PGUSER=plain sql_error "$count")" "42501: cannot set \"${name,,}\"" \
    "a connection that sets $name gets no answer"
done
like "$(PGOPTIONS='-c dst.max_rows_limit=9' as_plain 'SET dst.max_rows_limit = 2' "$count" 'DISCARD ALL' "$count")" \
  'Connect again' 'nor does it later'
is "$(PGOPTIONS='-c dst.max_rows=1' as_plain "$in_force")" '1|never|9s' "a role's own settings may be options"
is "$(PGOPTIONS='-c dst.max_rows_limit=9' sql "$count")" 3 "and so may a superuser's"
is "$(PGOPTIONS='-c dst.max_rows_limit=9' PGUSER=trusted sql "$count")" 3 'or one that was granted'

for setting in 'dst.max_rows_limit' 'dst.compose' 'dst.timeout_limit'; do
  for attempt in "SET $setting = 0; RESET $setting; SET $setting = 1" "BEGIN; SET LOCAL $setting = 0" \
    "ALTER ROLE plain SET $setting = 0; ALTER ROLE plain RESET $setting; ALTER ROLE plain RESET ALL; \\connect" \
    "CREATE FUNCTION pg_temp.f() RETURNS int LANGUAGE sql SET $setting = 0 AS \$\$$count\$\$; SELECT pg_temp.f()"; do
    is "$(as_plain "${attempt/connect/connect$'\n'}" "$count" "$in_force")" '2|never|9s' "${attempt:0:40} lifts nothing"
  done
done

# follow_up STATEMENT...: asks, runs them, and follows on.
follow_up() { sql_error "SELECT dst_show('takings in Turku')" "$@" "SELECT dst_then('by town')"; }
is "$(follow_up BEGIN "SELECT dst_show('takings')" ROLLBACK)" '' 'a conversation outlives a transaction'
like "$(follow_up 'DISCARD ALL')" 55000 'but not DISCARD ALL'
like "$(follow_up 'RESET ALL')" 55000 'nor RESET ALL'
like "$(follow_up 'SET SESSION AUTHORIZATION plain')" 55000 'and is not for another user'
is "$(follow_up 'DISCARD ALL' "SELECT dst_show('takings')")" '' 'the next client can start its own'
like "$(sql_error "SELECT dst_ask('takings')" "SELECT dst_then('by town')")" 55000 'dst_ask starts none'

done_testing
