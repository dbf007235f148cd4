# shellcheck shell=bash
# The section `remote` of bench/run: the shop behind postgres_fdw, with its default options.
# shellcheck disable=SC2154 # bench/run sets the rest.

section_remote() {
  local question far near
  shop near 45
  createdb --maintenance-db=postgres far
  PGDATABASE=far sql 'CREATE EXTENSION postgres_fdw' 'CREATE SCHEMA shop' \
    "$(pg_dump --schema-only -n shop | sed -n '/^CREATE TYPE/,/^);/p')" \
    "CREATE SERVER near FOREIGN DATA WRAPPER postgres_fdw OPTIONS (host '$PGHOST', dbname 'near')" \
    'CREATE USER MAPPING FOR CURRENT_USER SERVER near' 'IMPORT FOREIGN SCHEMA shop FROM SERVER near INTO shop' \
    '\i demo/lenses.sql'
  echo "On $(sql 'SELECT count(*) FROM shop.order_lines') order lines, in ms: an ask over foreign tables against the same on the tables"
  while read -r question; do
    write_pair "$question"
    diff <(sql "SELECT $(call dst_ask "$question") -> 'rows'") <(PGDATABASE=far sql "SELECT $(call dst_ask "$question") -> 'rows'")
    for _ in 1 2 3; do
      echo "$(PGDATABASE=far side_by_side "$rounds" "$scratch/ask.sql") $(side_by_side "$rounds" "$scratch/ask.sql")"
    done >"$scratch/pairs"
    far=$(cut -d' ' -f1 "$scratch/pairs" | median)
    near=$(cut -d' ' -f2 "$scratch/pairs" | median)
    detail "$question" "$far" "$near"
    divide "$far" "$near" >>"$scratch/remote"
  done < <(sed -n 's/^--? //p' bench/by_hand.sql)
  row 'Over postgres_fdw / on the tables, median' "$(median <"$scratch/remote")" x
  row 'Over postgres_fdw / on the tables, worst' "$(largest <"$scratch/remote")" x '<=' 1.3
}
