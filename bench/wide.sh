# shellcheck shell=bash
# The section `wide` of bench/run: schemas of many tables, and many lenses that read one question.
# shellcheck disable=SC2154 # bench/run sets the rest.

# wide_database NAME TABLES SHAPE: moves to that database, whose schema has no lens yet.
wide_database() {
  export PGDATABASE=$1
  createdb --maintenance-db=postgres "$1"
  psql -Xq -v ON_ERROR_STOP=1 -v tables="$2" -v shape="$3" -f bench/wide_schema.sql -c 'CREATE EXTENSION dst'
}

# wide_call QUESTION: each `n` asks on another day, so that no reading is found again.
wide_call() {
  local function=dst_ask
  [[ $1 != '{'* ]] || function=dst_query
  echo "$function('$1', NULL, timestamptz '$as_of' - n * interval '1 day')"
}

# wide_ms DATABASE STATUS QUESTION: milliseconds of CPU for a connection's first ask, and for a later
# one. A sleep brings the kernel's count up to date. It fails unless every ask has that status.
wide_ms() {
  local asks=$((rounds * 3)) check
  check="1 / ($(wide_call "$3") ->> 'status' = '$2')::int"
  PGDATABASE=$1 sql <<SQL
SELECT $cpu_clock AS connected FROM pg_sleep(0.001) \gset
SELECT count($check) FROM generate_series(0, 0) AS n \gset
SELECT $cpu_clock AS first FROM pg_sleep(0.001) \gset
SELECT count($check) FROM generate_series(1, $asks) AS n \gset
SELECT concat(:first - :connected, ' ', ($cpu_clock - :first) / $asks) FROM pg_sleep(0.001);
SQL
}

wide_schemas() {
  local shape tables status question first warm
  local -A ms
  for shape in chain star random; do
    for tables in 50 500 2000; do
      wide_database "$shape$tables" "$tables" "$shape"
      sql "SELECT count(*) FROM dst_apply(dst_draft('wide'))" 'SELECT count(*) FROM dst_probe()' 'VACUUM ANALYZE' >/dev/null
    done
    echo "A $shape of 500 tables against 50, then of 2,000 against 50, in ms of CPU"
    while read -r status question; do
      for tables in 50 500 2000; do
        wide_ms "$shape$tables" "$status" "$question" >"$scratch/wide"
        read -r first warm <"$scratch/wide"
        ms[$tables]=$warm
        echo "$first" >>"$scratch/first$tables"
      done
      detail "$question" "${ms[500]}" "${ms[50]}"
      detail '' "${ms[2000]}" "${ms[50]}"
      for tables in 500 2000; do divide "${ms[$tables]}" "${ms[50]}" >>"$scratch/wide$tables"; done
    done <bench/wide_questions.txt
  done
  row '500 tables / 50: the same question, median' "$(median <"$scratch/wide500")" x
  row '500 tables / 50: the same question, worst' "$(largest <"$scratch/wide500")" x '<=' 3
  row '2,000 tables / 50: the same question, median' "$(median <"$scratch/wide2000")" x
  row '2,000 tables / 50: the same question, worst' "$(largest <"$scratch/wide2000")" x
  for tables in 50 500 2000; do
    row "$tables tables: a connection's first ask, median" "$(median <"$scratch/first$tables")" ' ms'
  done
}

rival_lenses() {
  local verb first warm
  wide_database rivals 2 chain
  psql -Xq -v ON_ERROR_STOP=1 -v lenses="$lenses" -f bench/rival_lenses.sql
  sql 'SELECT count(*) FROM dst_probe()' 'VACUUM ANALYZE' >/dev/null
  wide_ms rivals answered 'number of invoices' >"$scratch/agree"
  wide_ms rivals clarification 'number of notable invoices' >"$scratch/differ"
  for verb in agree differ; do
    read -r first warm <"$scratch/$verb"
    row "$lenses lenses that read one question and $verb: first ask" "$first" ' ms'
    row "$lenses lenses that read one question and $verb: a later one" "$warm" ' ms'
  done
}

section_wide() {
  wide_schemas
  rival_lenses
}
