#!/usr/bin/env bash
# A Citus coordinator with two workers gives the responses of a plain server.
source test/elsewhere/lib.sh
if [[ -z $(sql "SELECT 1 FROM pg_available_extensions WHERE name = 'citus'") ]]; then
  echo '1..0 # SKIP Citus is not installed for this PostgreSQL'
  exit
fi
record_plain_responses plain

export PGDATABASE=postgres PGOPTIONS='-c client_min_messages=error'
for node in coordinator worker_1 worker_2; do
  new_cluster $node "shared_preload_libraries = 'citus'" 'citus.shard_count = 3' "log_statement = 'all'" \
    "citus.local_hostname = '$scratch/$node'" "citus.node_conninfo = 'sslmode=disable'" \
    "timezone = 'America/Denver'"
  PGHOST=$scratch/$node sql 'CREATE EXTENSION citus'
done
export PGHOST=$scratch/coordinator
shop demo/shop.sql >/dev/null 2>&1
sql 'CREATE EXTENSION dst' '\i test/fixtures/workshop.sql' >/dev/null
sql >/dev/null <<SQL
SELECT citus_set_coordinator_host('$PGHOST', 5432);
SELECT citus_add_node('$scratch/worker_' || n, 5432) FROM generate_series(1, 2) AS n;

-- Orders lie with their lines. The workshop's tables lie apart, and some only on the coordinator.
ALTER TABLE shop.order_lines DROP CONSTRAINT order_lines_order_id_fkey;
SELECT create_reference_table(name)
FROM unnest('{shop.customers, shop.categories, shop.products, shop.tags, shop.product_tags, shop.warehouses,
              shop.stock_counts, shop.competitor_prices, part, label, part_label}'::text[]) AS name;
SELECT create_distributed_table(name, 'id')
FROM unnest('{shop.orders, job, rider, fitting, stocktake, statement}'::text[]) AS name;
SELECT create_distributed_table('shop.order_lines', 'order_id');
ALTER TABLE shop.order_lines ADD FOREIGN KEY (order_id) REFERENCES shop.orders;
SELECT truncate_local_data_after_distributing_table(logicalrelid) FROM pg_dist_partition;
SQL
is_as_plain random 'random requests give the same rows on Citus'
shop demo/lenses.sql
is_as_plain documented 'each documented question gives the same response'

log=$scratch/worker_1/server.log
ask() {
  : >"$log"
  sql "${@:3}" "SELECT concat_ws(' ', coalesce(r ->> 'confidence', r ->> 'reason'), r ->> 'rows')
                FROM to_jsonb(dst_ask('$1', '$2', '2025-06-30 12:00')) AS r"
}
fetches() { grep -ac 'dst_unread' "$log" || true; }
like "$(ask 'revenue by country last quarter' sales) $(fetches) $(grep -ac 'sum(.* GROUP BY' "$log")" \
  '^verified .* 0 [1-9]$' 'the workers add up, and check the dates'
like "$(ask 'how many customers never bought tents' sales) $(fetches) $(grep -ac 'SELECT DISTINCT' "$log")" \
  '^verified .* 0 [1-9]' 'they list the keys for a test of a reference table'

sql >/dev/null <<'SQL'
CREATE TABLE visit (id int PRIMARY KEY, seen_at timestamptz, email varchar(40), ward text);
CREATE TABLE refund (id int);
SELECT create_distributed_table('visit', 'id'), create_distributed_table('refund', 'id');
INSERT INTO visit SELECT n, '2025-01-03 20:00Z', 'Guest' || n % 2 || '@example.com', chr(65 + n % 4)
FROM generate_series(1, 120000) AS n;
ANALYZE visit;
CREATE FUNCTION keep(id int) RETURNS boolean LANGUAGE plpgsql AS $$ BEGIN
  CREATE TEMP TABLE IF NOT EXISTS kept (); RETURN true; END $$;
CREATE VIEW writer AS SELECT id FROM visit WHERE id < 9 AND keep(id);
SELECT dst_apply(jsonb_build_object(
  'semantic/entities/visit.yaml', '{name: visit, source: {table: visit},
     fields: [{name: id}, {name: seen_at}, {name: email}], dimensions: [{name: ward}],
     metrics: [{name: weekenders, agg: count, filters: ["extract(isodow FROM visit.seen_at) >= 6"]}]}',
  'semantic/entities/refund.yaml', '{name: refund, source: {table: refund}, fields: [{name: id}]}',
  'semantic/entities/writer.yaml', '{name: writer, source: {table: writer}, fields: [{name: id}]}',
  'lenses/ward/lens.yaml', '{name: ward, timezone: Asia/Tokyo, select: {entities: [visit, refund, writer]},
     access: {allow: [{group: everyone}]}}'));
SELECT dst_probe('ward');
INSERT INTO visit VALUES (0, '2025-01-03 10:00Z', 'x', 'Zephyr Wing');
CREATE ROLE nurse LOGIN;
GRANT SELECT ON visit TO nurse;
ALTER TABLE visit ENABLE ROW LEVEL SECURITY;
CREATE POLICY own ON visit USING (ward = current_setting('app.ward', true));
SQL
is "$(ask weekenders ward)" 'verified [[120000]]' "the workers have the lens's time zone"
is "$(ask 'how many refunds' ward)" no_data 'an empty table is no data'
is "$(ask 'how many visits have email "guest1@EXAMPLE.com"' ward)" 'verified [[60000]]' 'a varchar is checked for spellings'
is "$(ask 'how many visits have email "nobody@example.com"' ward) $(fetches)" ' 0' 'and an absent value is asked about'
is "$(ask 'visits in Zephyr Wing' ward | cut -d, -f1)" 'verified [[0' 'a value that came after the probe is found'
is "$(ask 'how many writers' ward)" query_failed 'the workers do not write'
is "$(PGUSER=nurse ask 'how many visits' ward "SET app.ward = 'B'")" 'verified [[30000]]' \
  "their policies see the caller's settings"
like "$(sql "SELECT dst_explain('number of distinct emails', 'ward') ->> 'sql'")" 'SELECT DISTINCT' \
  'a distributed table counts as large, if its shards are'
is "$(sql BEGIN 'SELECT FROM visit LIMIT 0' "SELECT FROM dst_ask('weekenders', 'ward')" \
  'INSERT INTO refund SELECT extract(hour FROM seen_at) FROM visit WHERE id = 1' 'TABLE refund' ROLLBACK)" 13 \
  "the caller's transaction keeps its own settings there"

done_testing
