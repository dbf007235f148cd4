# shellcheck shell=bash
# For scenarios that hold tables on other servers to the responses of a plain one. SEED and QUERIES
# in the environment draw other and more requests.
source test/scenario/lib.sh
export PGCLIENTENCODING=UTF8

shop() { psql -Xq -v ON_ERROR_STOP=1 -v scale=0.1 -v today=2025-06-30 -f "$1"; }

documented_responses() { sql '\i test/elsewhere/documented.sql' 'SELECT responses()'; }

random_responses() {
  sql 'CREATE TEMP TABLE request (lens text, body text)' "\\copy request FROM '$scratch/requests'" \
    '\i test/elsewhere/requested.sql'
}

# record_plain_responses PREFIX: in databases PREFIX_shop and PREFIX_workshop.
record_plain_responses() {
  fresh_database "$1_shop"
  shop demo/setup.sql
  documented_responses >"$scratch/documented"
  fresh_database "$1_workshop"
  sql <test/fixtures/workshop.sql >/dev/null
  QUERIES=${QUERIES:-160} "$QUERY_PROPERTY" --gtest_brief=1 --gtest_filter='*OnRequest*' | sed 's/^/# /'
  sql "\\copy (SELECT lens, question FROM dst.trace ORDER BY asked_at) TO '$scratch/requests'"
  random_responses >"$scratch/random"
  like "$(grep -c '"answered"' "$scratch/documented") $(grep -c '"answered"' "$scratch/random")" \
    '^[0-9]{3} [0-9]{2,}$' 'a plain server answers the questions of the docs, and random requests'
}

# is_as_plain documented|random NAME
is_as_plain() { is "$("$1_responses" | diff "$scratch/$1" - | head -n 12)" '' "$2"; }
