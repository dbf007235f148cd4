#!/usr/bin/env bash
# The schemas in docs/schemas, the examples in docs/queries.md and dst_query agree, on the demo shop.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh
export LC_ALL=C.UTF-8 PGCLIENTENCODING=UTF8
page=docs/queries.md

# Prints, for each line of standard input, the schemas that it passes, or "neither".
schemas_passed() {
  # Debian's own interpreter is the one that sees python3-jsonschema.
  PATH=/usr/bin:$PATH python3 -c '
import json, sys
from jsonschema import Draft202012Validator as Validator
schemas = {name: json.load(open(f"docs/schemas/{name}.json")) for name in ("request", "query")}
for schema in schemas.values():
    Validator.check_schema(schema)
for request in map(json.loads, sys.stdin):
    print(" ".join(n for n, s in schemas.items() if Validator(s).is_valid(request)) or "neither")'
}

# Prints, for each line of standard input, the status of its response or the SQLSTATE of its error.
outcomes() { jq -Rr '"SELECT outcome($request$\(.)$request$);"' | sql; }

# check FILE SCHEMA OUTCOME: each line of the file passes just that schema, and has that outcome.
check() {
  local request verdict
  while IFS=$'\t' read -r request verdict; do
    is "$verdict" "$2"$'\t'"$3" "$request"
  done < <(paste "$1" <(schemas_passed <"$1") <(outcomes <"$1"))
}

# wrapped HEADING FILTER: the first cell of each row under the heading, put into a request by jq.
wrapped() {
  # shellcheck disable=SC2016 # The backquotes are Markdown's.
  sed -n "/^### $1\$/,/^#/"'s/^| `\([^`]*\)` |.*/\1/p' $page | jq -c "$2"
}

fresh_database requests
psql -Xq -v scale=0.1 -v today=2025-06-30 -f demo/setup.sql
sql <<'SQL'
CREATE FUNCTION outcome(request jsonb) RETURNS text LANGUAGE plpgsql AS $$
DECLARE response json;
BEGIN
  response := dst_query(request, 'sales', '2025-06-30');
  RETURN CASE response ->> 'status' WHEN 'answered' THEN 'answered' ELSE response ->> 'answer' END;
EXCEPTION WHEN OTHERS THEN RETURN SQLSTATE;
END $$;
SQL

# shellcheck disable=SC2016
sed -n '/^```json$/,/^```$/{/^```/!p}' $page | jq -c . >"$scratch/blocks"
{
  jq -c 'select(has("query") | not)' "$scratch/blocks"
  wrapped Conditions '{metrics: ["order_count"], where: [.]}'
  echo '{"group_by": ["channel"], "metrics": null, "where": null, "limit": null, "fill": null}'
} >"$scratch/short"
{
  jq -c 'select(has("query"))' "$scratch/blocks"
  wrapped 'Values of a row' '{query: {keys: [.], figures: ["order_count"], limit: 5}}'
  wrapped Figures '{query: {keys: ["time:quarter"], figures: [.]}}'
  wrapped Tests '{query: {figures: ["order_count"], where: [.]}}'
} >"$scratch/full"
ok 'the page has examples of both forms' test "$(wc -l <"$scratch/short")" -gt 10 -a "$(wc -l <"$scratch/full")" -gt 25

check "$scratch/short" request answered
check "$scratch/full" query answered
check test/fixtures/malformed_requests.jsonl neither 22023

# Each question that the manual shows as read has a plan in the full form, which gives its rows.
sql 'CREATE TABLE shown (question text)'
sed -n '/^| Question | Read as |/,/^$/s/^| \([^|…]*\) |.*/\1/p' docs/questions.md | grep -vx Question |
  sql '\copy shown FROM pstdin'
sql "CREATE TABLE planned AS
     SELECT question, (dst_explain(question, 'sales', '2025-06-30') -> 'plan')::jsonb AS plan FROM shown" \
  'DELETE FROM planned WHERE plan IS NULL'
ok 'the manual has questions' test "$(sql 'SELECT count(*) FROM planned')" -gt 30
is "$(sql 'SELECT plan FROM planned' | schemas_passed | sort -u)" query 'their plans pass the schema'
is "$(sql "SELECT question FROM planned
           WHERE dst_query(plan, 'sales', '2025-06-30') ->> 'rows'
                 IS DISTINCT FROM dst_ask(question, 'sales', '2025-06-30') ->> 'rows'")" '' \
  'and give the rows of their questions'

done_testing
