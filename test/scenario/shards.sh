#!/usr/bin/env bash
# A table partitioned across two postgres_fdw shards: what each shard is really asked.
source test/scenario/lib.sh
fresh_database sharded
sql 'CREATE EXTENSION postgres_fdw' 'ALTER DATABASE sharded SET enable_partitionwise_aggregate = on' \
  'CREATE TABLE trip (id int, taken_on date, line text, fare int) PARTITION BY RANGE (taken_on)'

for year in 2023 2024; do
  new_cluster "$year" "log_statement = 'all'"
  PGHOST=$scratch/$year PGDATABASE=postgres sql "CREATE TABLE trip AS
    SELECT n AS id, date '$year-01-01' + n % 365 AS taken_on, (ARRAY['Red', 'Blue'])[n % 2 + 1] AS line,
           $year - 2022 AS fare FROM generate_series(1, 73000) AS n"
  sql "CREATE SERVER shard_$year FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '$scratch/$year', dbname 'postgres')" \
    "CREATE USER MAPPING FOR postgres SERVER shard_$year" \
    "CREATE FOREIGN TABLE trip_$year PARTITION OF trip FOR VALUES FROM ('$year-01-01') TO ('$((year + 1))-01-01')
       SERVER shard_$year OPTIONS (table_name 'trip')"
done
sql 'ANALYZE trip' "SELECT dst_apply(jsonb_build_object(
    'semantic/entities/trip.yaml', '{name: trip, source: {table: trip}, default_time_field: taken_on,
      fields: [{name: id}, {name: taken_on}, {name: fare}], dimensions: [{name: line}],
      metrics: [{name: income, agg: sum, expr: trip.fare}]}',
    'lenses/transit/lens.yaml', '{name: transit, select: {entities: [trip]}}'))" 'SELECT dst_probe()' >/dev/null

ask() {
  truncate -s 0 "$scratch"/202[34]/server.log
  sql "SELECT dst_ask('$1')::jsonb -> 'rows'"
}
sent_to() { grep -aoh 'SELECT .* FROM public.trip.*' "$scratch/$1/server.log" || true; }

is "$(ask income)" '[[219000]]' 'a total adds up both shards'

is "$(ask 'income on the Red line in 2024')" '[[73000]]' 'a filtered total is right'
is "$(sent_to 2023)" '' 'the other shard is pruned'
like "$(sent_to 2024)" "^SELECT .*fare FROM .*line = 'Red'" 'the filter is pushed down'
is "$(sent_to 2024 | wc -l)" 1 'in one query'

# postgres_fdw pushes an aggregate down only where no group spans two partitions.
like "$(ask 'income by day on the Red line')" '"2023-01-01", 100.*"2024-12-30", 200' \
  'a breakdown by the partition key is right'
for year in 2023 2024; do
  like "$(sent_to $year)" "sum\(fare\).*line = 'Red'.* GROUP BY" "shard $year filters and aggregates"
done
like "$(ask 'income by day in March 2023')" '^.."2023-03-01", 200' 'and so is one over a period'
like "$(sent_to 2023)" 'sum\(fare\).*2023-04-01.* GROUP BY' 'which its shard aggregates'
is "$(sent_to 2024)" '' 'alone'

done_testing
