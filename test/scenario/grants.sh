#!/usr/bin/env bash
# The grants of docs/operations.md, as printed there: each allows its own task and no other.
source test/scenario/lib.sh
new_cluster own_roles
PGHOST=$scratch/own_roles
fresh_database market
sql '\i test/fixtures/market.sql' 'GRANT SELECT ON sale, stall TO PUBLIC' \
  "SELECT dst_flag((dst_ask('takings') ->> 'trace_id')::uuid, 'Odd.')" >/dev/null

declare -A task=(
  [lens_author]="SELECT dst_apply(dst_export() || project(2)); SELECT dst_test(); SELECT dst_drop_lens('market', true)"
  [prober]='SELECT dst_probe()'
  [certifier]="SELECT dst_certify((dst_ask('takings') ->> 'trace_id')::uuid);
    INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('market', 'one', 'SELECT 1');
    UPDATE dst.certified_answer SET status = 'retired' WHERE question = 'one'"
  [reviewer]="UPDATE dst.review_queue SET state = 'rejected' WHERE state = 'open'"
  [loader]="SELECT dst_feed_run('scales', '')"
  [briefing_editor]="INSERT INTO dst.briefing VALUES ('daily', NULL, 'market', '{takings}')"
  [janitor]="SELECT dst_purge('1 day')"
)
for role in scanner "${!task[@]}"; do sql "CREATE ROLE $role"; done
sed -n '/^-- Apply/,/^```/p' docs/operations.md | sed '$d' | sql >/dev/null

for owner in "${!task[@]}"; do
  allowed=()
  for role in scanner "${!task[@]}"; do
    [[ $(sql_error BEGIN "SET ROLE $role" "${task[$owner]}") == *ERROR* ]] || allowed+=("$role")
  done
  is "${allowed[*]}" "$owner" "only the $owner can do its task"
done

done_testing
