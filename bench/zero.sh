# shellcheck shell=bash
# The section `zero` of bench/run: an answer of zero on a large table with no index on its date.
# shellcheck disable=SC2154 # bench/run sets the rest.

# zero_ratio DAY: the worst of three questions. DAY is that of row `id`, counted from 2020.
zero_ratio() {
  local question ask direct
  sql 'DROP TABLE IF EXISTS ticket' "CREATE TABLE ticket AS
    SELECT id, date '2020-01-01' + ($1)::int AS opened_on, id % 1000 AS desk,
           CASE WHEN id % 1000 < 2 THEN 'fax' ELSE 'web' END AS channel, id % 97 AS minutes
    FROM generate_series(1, $scale * 5000) AS id" \
    'CREATE INDEX ON ticket (desk)' 'VACUUM ANALYZE ticket' "SELECT dst_apply(jsonb_build_object(
    'semantic/entities/ticket.yaml', '{name: ticket, source: {table: ticket}, default_time_field: opened_on,
       fields: [{name: id}, {name: opened_on}, {name: desk}, {name: minutes}], dimensions: [{name: channel}]}',
    'lenses/help/lens.yaml', '{name: help, select: {entities: [ticket]}}'))" 'SELECT dst_probe()' >/dev/null
  for question in 'how many tickets have desk 7 and channel fax last month' \
    'how many tickets have desk 7 and minutes over 100 in 2022' 'how many tickets have minutes over 100 last week'; do
    write_pair "$question"
    [[ $(sql "SELECT concat(r ->> 'confidence', r #>> '{rows,0,0}') FROM $(call dst_ask "$question") AS r") == verified0 ]]
    read -r ask direct < <(side_by_side "$rounds" "$scratch"/{ask,direct}.sql)
    detail "$question" "$ask" "$direct" >&2
    divide "$ask" "$direct"
  done | largest
}

section_zero() {
  local ratio
  createdb --maintenance-db=postgres zero
  export PGDATABASE=zero
  sql 'CREATE EXTENSION dst'
  echo "An answer of zero on $((scale * 5000)) rows against its SQL, in ms: rows in the order of time, then in none"
  ratio=$(zero_ratio "id * 2008.0 / ($scale * 5000 + 1) - 0.5")
  row 'A zero with no index on the date / its SQL, worst' "$ratio" x '<=' 3
  ratio=$(zero_ratio 'abs(hashint4(id) % 2008)')
  row 'The same with the rows in no order' "$ratio" x '<=' 3
}
