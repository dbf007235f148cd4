#!/usr/bin/env bash
# The demo shop on a Citus coordinator and two workers gives the responses of a plain server.
source test/scenario/lib.sh
export PGCLIENTENCODING=UTF8
if [[ -z $(sql "SELECT 1 FROM pg_available_extensions WHERE name = 'citus'") ]]; then
  echo '1..0 # SKIP Citus is not installed for this PostgreSQL'
  exit
fi

shop() { psql -Xq -v ON_ERROR_STOP=1 -v scale=0.1 -v today=2025-06-30 -f "$1"; }
plain=$PGHOST
fresh_database plain_shop
shop demo/setup.sql
shop test/fixtures/documented.sql

export PGDATABASE=postgres
for node in coordinator worker_1 worker_2; do
  new_cluster $node "shared_preload_libraries = 'citus'" 'citus.shard_count = 4' \
    "citus.local_hostname = '$scratch/$node'" "citus.node_conninfo = 'sslmode=disable'" \
    "timezone = 'America/Denver'" "datestyle = 'SQL, DMY'"
  PGHOST=$scratch/$node sql 'SET client_min_messages = warning' 'CREATE EXTENSION citus'
done
export PGHOST=$scratch/coordinator
PGOPTIONS='-c citus.enable_metadata_sync=off' shop demo/shop.sql
sql >/dev/null <<SQL
SET client_min_messages = error;
ALTER TABLE shop.order_lines DROP CONSTRAINT order_lines_order_id_fkey;
SELECT citus_set_coordinator_host('$PGHOST', 5432);
SELECT citus_add_node('$scratch/worker_' || n, 5432) FROM generate_series(1, 2) AS n;
SELECT create_reference_table('shop.' || name)
FROM unnest('{customers, categories, products, tags, product_tags, warehouses, stock_counts,
              competitor_prices}'::text[]) AS name;
SELECT create_distributed_table('shop.orders', 'id');
SELECT create_distributed_table('shop.order_lines', 'order_id');
ALTER TABLE shop.order_lines ADD FOREIGN KEY (order_id) REFERENCES shop.orders;
SELECT truncate_local_data_after_distributing_table(logicalrelid) FROM pg_dist_partition;
SQL
shop demo/lenses.sql
shop test/fixtures/documented.sql
on_plain() { PGHOST=$plain PGDATABASE=plain_shop "$@"; }

on_plain sql 'SELECT responses()' >"$scratch/plain"
PGOPTIONS='-c client_min_messages=debug1' sql 'SELECT responses()' >"$scratch/citus" 2>/tmp/citus.err
cp $scratch/{plain,citus} /tmp
like "$(grep -c '"status": "answered"' "$scratch/plain")" '^[0-9]{3}$' 'the docs have over a hundred answers'
is "$(diff "$scratch/plain" "$scratch/citus" | cut -c1-300)" '' 'and each is the same on Citus'

done_testing
