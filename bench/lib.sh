# shellcheck shell=bash
# Measuring and printing, for bench/run and bench/peers.
set -euo pipefail
shopt -s inherit_errexit
export LC_ALL=C

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
as_of='2025-06-30 12:00+03'

sql() {
  local statement arguments=()
  for statement in "$@"; do arguments+=(-c "$statement"); done
  psql -XqAt -v ON_ERROR_STOP=1 "${arguments[@]}"
}

# shop DATABASE SCALE: moves to that database, which is made on first use.
shop() {
  export PGDATABASE=$1
  [[ -z $(PGDATABASE=postgres sql "SELECT 1 FROM pg_database WHERE datname = '$1'") ]] || return 0
  createdb --maintenance-db=postgres "$1"
  psql -Xq -v scale="$2" -v today="${as_of%% *}" -f demo/setup.sql
  sql CHECKPOINT
}

# call FUNCTION QUESTION [LENS]: with no lens, it is routed.
call() { echo "$1('${2//\'/\'\'}', nullif('${3-}', ''), '$as_of')"; }

# write_pair QUESTION: the ask in $scratch/ask.sql, and its own SQL in $scratch/direct.sql.
write_pair() {
  echo "SELECT $(call dst_ask "$1");" >"$scratch/ask.sql"
  sql "SELECT response->>'sql' || ';' FROM $(call dst_ask "$1") AS response
       WHERE response->>'status' = 'answered'" >"$scratch/direct.sql"
  if [[ ! -s $scratch/direct.sql ]]; then
    echo "not answered: $1" >&2
    return 1
  fi
}

median() { sort -g | awk '{ all[NR] = $1 } END { print (all[int((NR + 1) / 2)] + all[int(NR / 2) + 1]) / 2 }'; }

largest() { sort -g | tail -1; }

divide() { awk -v a="$1" -v b="$2" 'BEGIN { print a / b }'; }

# side_by_side ROUNDS FILE...: the median milliseconds of each. They take turns in one connection,
# so they meet the same noise, and the first round only warms up.
side_by_side() {
  local file round times=()
  {
    printf '%s\n' '\timing on' '\o /dev/null'
    for ((round = 0; round <= $1; round++)); do cat "${@:2}"; done
  } | sql | awk '{ print $2 }' | tail -n +$# >"$scratch/times"
  for ((file = 1; file < $#; file++)); do
    times+=("$(awk -v file=$file -v files=$(($# - 1)) 'NR % files == file % files' "$scratch/times" | median)")
  done
  echo "${times[@]}"
}

# rate FILE PGBENCH_OPTION...: statements a second.
rate() { pgbench -n -f "$1" "${@:2}" | awk '/^tps/ { print $3 }'; }

# once_connected DATABASE FILE: milliseconds to connect and run it once.
once_connected() { divide 1000 "$(PGDATABASE=$1 rate "$2" --connect --transactions=10)"; }

detail() { printf '    %-58s %9.2f %9.2f %7.2fx\n' "$1" "$2" "$3" "$(divide "$2" "$3")"; }

# row NAME FIGURE UNIT [<=|>= TARGET]: one line of the table that is printed last.
row() {
  local verdict=''
  if (($# > 3)); then
    verdict="$4 $5$3 $(awk "BEGIN { print ($2 $4 $5) ? \"met\" : \"MISSED\" }")"
  fi
  printf '%-66s %8.2f%-3s %s\n' "$1" "$2" "$3" "$verdict" >>"$scratch/table"
}

print_table() { printf '\n%s\n' "$(<"$scratch/table")"; }
