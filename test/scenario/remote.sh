#!/usr/bin/env bash
# Foreign tables of one postgres_fdw server, with default options: a statement runs there whole,
# and gives what it would give here.
source test/elsewhere/lib.sh
record_plain_responses own

new_cluster far "log_statement = 'all'" "timezone = 'America/Denver'" "datestyle = 'SQL, DMY'" \
  'transform_null_equals = on'
far() { PGHOST=$scratch/far PGDATABASE=postgres "$@"; }
pg_dump -n shop own_shop | far sql >/dev/null
pg_dump -n public own_workshop | grep -v '^CREATE SCHEMA' | far sql >/dev/null

# beside DATABASE: makes one that has the far server.
beside() {
  fresh_database "$1"
  sql 'CREATE EXTENSION postgres_fdw' \
    "CREATE SERVER far FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '$scratch/far', dbname 'postgres')" \
    'CREATE USER MAPPING FOR postgres SERVER far'
}
# import SCHEMA ENUM
import() {
  sql "$(far sql "SELECT format('CREATE TYPE $1.$2 AS ENUM (%s)', string_agg(quote_literal(label), ', '))
                  FROM unnest(enum_range(NULL::$1.$2)) AS label")" "IMPORT FOREIGN SCHEMA $1 FROM SERVER far INTO $1"
}

log=$scratch/far/server.log
sent() { grep -ac "$1" "$log" || true; }
# How many scans postgres_fdw planned by itself, since the log was last emptied.
fetches() { grep -acP '^\tSELECT (?!cells|left\(concat).* FROM \(*(shop|public|odd)\.' "$log" || true; }

beside far_shop
sql 'CREATE SCHEMA shop'
import shop order_status
shop demo/lenses.sql
: >"$log"
is_as_plain documented 'each documented question gives the same response over foreign tables'
is "$(fetches) $(sent ERROR)" '0 0' 'and none fetches rows, or needs a second try'

beside far_workshop
import public channel
sed -n '/dst_apply/,$p' test/fixtures/workshop.sql | sql >/dev/null
: >"$log"
is_as_plain random 'random requests give the same rows'
is "$(fetches) $(sent ERROR)" '0 0' 'and each runs there whole'

ask() {
  : >"$log"
  sql "${@:2}" "SELECT coalesce(r ->> 'rows', r ->> 'answer') FROM to_jsonb(dst_ask('$1', 'odd')) AS r"
}
# lens TABLE [MORE]: makes lens odd of it. MORE is a metric.
lens() {
  sql "SELECT dst_apply(jsonb_build_object(
    'semantic/entities/visit.yaml', \$y\${name: visit, source: {table: $1}, default_time_field: seen_at,
      fields: [{name: id}, {name: seen_at}, {name: fee}, {name: remark}], dimensions: [{name: ward}],
      metrics: [{name: income, agg: sum, expr: visit.fee}, ${2-}]}\$y\$,
    'lenses/odd/lens.yaml', '{name: odd, timezone: Asia/Tokyo, select: {entities: [visit]},
      access: {allow: [{group: everyone}]}}'))" >/dev/null
}
far sql 'CREATE SCHEMA odd' "CREATE TABLE odd.\"Far Visit\" AS
  SELECT n::int AS \"Far Id\", timestamptz '2025-01-03 20:00Z' AS seen_at, 10 * n::int AS fee, ward, remark
  FROM unnest(ARRAY['A', 'A', 'B', 'B'], ARRAY[E'</packed> & \"x\\\\\" {\\x01}\\r', 'NULL', NULL, 'Ünï'])
       WITH ORDINALITY AS given (ward, remark, n)"
beside far_odd
sql "CREATE FOREIGN TABLE visit (gone int, id int OPTIONS (column_name 'Far Id'), seen_at timestamptz, fee int,
     ward text, remark text) SERVER far OPTIONS (schema_name 'odd', table_name 'Far Visit')" \
  'ALTER FOREIGN TABLE visit DROP gone'

lens visit '{name: weekend_income, agg: sum, expr: visit.fee, filters: ["extract(isodow FROM visit.seen_at) >= 6"]}'
is "$(ask 'income by ward') $(fetches)" '[["B", 70], ["A", 30]] 0' 'a table and a column may have other names there'
is "$(ask 'weekend income') $(fetches)" '[[100]] 0' "an expression has the lens's time zone"
is "$(ask 'list the id and remark of visits sorted by id')" \
  '[[1, "</packed> & \"x\\\" {\u0001}\r"], [2, "NULL"], [3, null], [4, "Ünï"]]' 'text comes back as it is stored'
is "$(ask income BEGIN "SELECT FROM dst_ask('income', 'odd') LIMIT 1" 'UPDATE visit SET fee = fee + 0')" \
  '[[100]]' "the caller's transaction may still write there"

far sql "CREATE TABLE odd.many AS
  SELECT n AS id, now() AS seen_at, n AS fee, 'Bed' || n AS \"Far Ward\", '' AS remark FROM generate_series(1, 5000) AS n" \
  'CREATE INDEX ON odd.many ("Far Ward")' 'ANALYZE odd.many'
sql "CREATE FOREIGN TABLE many (id int, seen_at timestamptz, fee int, ward text OPTIONS (column_name 'Far Ward'), remark text)
       SERVER far OPTIONS (schema_name 'odd')"
lens many
like "$(ask 'income for ward "BED77"') $(fetches) $(sent 'hop *(value')" '^\[\[77\]\] 0 [1-9]' \
  'under other names too, a spelling is sought by the index there'

sql 'CREATE VIEW swapped AS SELECT id AS fee, fee AS id, seen_at, ward, remark FROM visit WHERE id < 3
       UNION ALL SELECT id, fee, seen_at, ward, remark FROM visit WHERE id = 3' \
  'ALTER VIEW swapped RENAME fee TO x' 'ALTER VIEW swapped RENAME id TO fee' 'ALTER VIEW swapped RENAME x TO id'
lens swapped
is "$(ask income) $(fetches)" '[[60]] 0' 'a view goes along, under the names that its columns have now'

sql "CREATE VIEW barred WITH (security_barrier) AS SELECT * FROM visit WHERE ward = 'A'" \
  "CREATE VIEW mine AS SELECT * FROM visit WHERE ward = current_setting('app.ward')" \
  "CREATE TABLE open_ward AS SELECT 'A' AS ward" 'CREATE VIEW mixed AS SELECT * FROM visit JOIN open_ward USING (ward)'
for view in barred mine mixed; do
  lens $view
  is "$(ask income "SET app.ward = 'A'") $(sent 'MATERIALIZED')" '[[30]] 0' "view $view is left to postgres_fdw"
done

far sql 'CREATE TABLE odd.grown AS SELECT 1 AS id, now() AS seen_at, 0.4 AS fee, true AS ward, text '"'abc1'"' AS remark'
sql "CREATE FOREIGN TABLE grown (id bigint, seen_at timestamptz, fee int, ward text, remark varchar(3))
       SERVER far OPTIONS (schema_name 'odd')" 'CREATE VIEW narrow AS TABLE grown'
lens narrow
like "$(ask income)" 'invalid input syntax for type' 'a number is not rounded to the type that it has here'
like "$(ask 'list the remark of visits')" 'value too long' 'nor a text cut'
is "$(ask 'number of visits by ward')" '[["t", 1]]' 'an unrelated type reads as postgres_fdw reads it'
lens grown
is "$(ask 'maximum id of visits') $(fetches)" '[[1]] 0' 'a wider type is no obstacle'

far sql 'CREATE ROLE nurse LOGIN' 'GRANT USAGE ON SCHEMA odd TO nurse' \
  'GRANT SELECT (fee, ward) ON odd."Far Visit" TO nurse' 'ALTER TABLE odd."Far Visit" ENABLE ROW LEVEL SECURITY' \
  "CREATE POLICY own ON odd.\"Far Visit\" USING (ward = 'B')"
sql 'CREATE ROLE far_nurse' \
  "CREATE USER MAPPING FOR far_nurse SERVER far OPTIONS (user 'nurse', password_required 'false')"
as_nurse() { ask "$1" 'SET ROLE far_nurse'; }
lens visit
like "$(as_nurse income) $(sent MATERIALIZED)" 'permission denied for foreign table visit.* 0$' 'local grants hold'
sql 'GRANT SELECT ON visit, swapped TO far_nurse'
is "$(as_nurse income) $(fetches)" '[[70]] 0' "the remote role's policy holds, and needs no grant on other columns"
like "$(as_nurse 'maximum id of visits')" 'permission denied for table Far Visit' 'its column grants hold'
lens swapped
is "$(as_nurse income) $(fetches)" '[[60]] 0' "a view reads as its owner's remote role"

lens visit
far sql 'REVOKE EXECUTE ON FUNCTION query_to_xml FROM PUBLIC'
is "$(as_nurse 'income by ward') $(fetches)" '[["B", 70]] 0' 'without query_to_xml a cursor serves'
sql "CREATE TYPE letter AS ENUM ('B', 'A')" 'CREATE FOREIGN TABLE lettered (seen_at timestamptz, fee int, ward letter,
       remark text, id int OPTIONS (column_name '"'Far Id'"')) SERVER far OPTIONS (schema_name '"'odd', table_name 'Far Visit')"
lens lettered
is "$(ask 'income by ward') $(fetches)" '[["B", 70], ["A", 30]] 1' 'a type that only this side has is left to postgres_fdw'

lens visit '{name: weekend_income, agg: sum, expr: visit.fee, filters: ["extract(isodow FROM visit.seen_at) >= 6"]}'
far sql 'GRANT SELECT (seen_at) ON odd."Far Visit" TO nurse'
is "$(as_nurse 'weekend income') $(fetches)" '[[70]] 0' "a cursor has the lens's time zone too"
far sql "UPDATE odd.\"Far Visit\" SET remark = repeat('x', 3000000)"
is "$(ask 'list the remark of visits' | wc -c) $(sent 'ERROR.*too large') $(fetches)" '12000025 1 0' \
  'a large result is streamed, and not held in memory there'

far sql 'CREATE VIEW odd.slow AS SELECT * FROM odd."Far Visit" WHERE pg_sleep(600) IS NOT NULL'
sql "ALTER FOREIGN TABLE visit OPTIONS (SET table_name 'slow')"
like "$(ask income "SET dst.timeout = '300ms'")" 'No answer came in time' 'dst.timeout holds'
ok 'and stops the work there' far wait_for "SELECT count(*) = 0 FROM pg_stat_activity WHERE wait_event = 'PgSleep'"

done_testing
