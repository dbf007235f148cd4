# shellcheck shell=bash
# For scenarios: tests that need commits, several connections or more servers. A scenario sources
# this file, calls fresh_database, makes its checks and ends with done_testing. It prints TAP, and
# runs from the top of the tree inside with-server: `make scenario SCENARIOS=test/scenario/x.sh`.
set -euo pipefail
# shellcheck source=scripts/cluster.sh
source scripts/cluster.sh

scratch=$(mktemp -d) # The server can read it.
chmod 755 "$scratch"
checks=0
failures=0
exit_actions=()
declare -A session_input

# at_exit COMMAND...: the last one given runs first.
at_exit() { exit_actions=("$(printf '%q ' "$@")" "${exit_actions[@]}"); }

run_exit_actions() {
  local action
  for action in "${exit_actions[@]}"; do eval "$action" || true; done
}
trap run_exit_actions EXIT
at_exit rm -rf "$scratch"

# Checks ------------------------------------------------------------------------------------------

pass() { echo "ok $((++checks)) - $1"; }

# fail NAME [DETAIL...]
fail() {
  echo "not ok $((++checks)) - $1"
  failures=$((failures + 1))
  printf '%s\n' "$@" | sed 's/^/#   /' >&2
}

# ok NAME COMMAND...: what the command prints is thrown away, unless it is an error.
ok() { if "${@:2}" >/dev/null; then pass "$1"; else fail "$1" "failed: ${*:2}"; fi; }

# is GOT EXPECTED NAME
is() { if [[ $1 == "$2" ]]; then pass "$3"; else fail "$3" "got: $1" "expected: $2"; fi; }

# like GOT REGEX NAME
like() { if [[ $1 =~ $2 ]]; then pass "$3"; else fail "$3" "got: $1" "expected to match: $2"; fi; }

# unlike GOT REGEX NAME
unlike() { if [[ $1 =~ $2 ]]; then fail "$3" "got: $1" "must not match: $2"; else pass "$3"; fi; }

done_testing() {
  echo "1..$checks"
  ((failures == 0))
}

# Statements --------------------------------------------------------------------------------------

# sql [STATEMENT...]: runs them, or else standard input, in one connection, and prints bare rows.
# To go elsewhere, set PGHOST, PGDATABASE or PGUSER for the call.
sql() {
  local statement arguments=()
  for statement in "$@"; do arguments+=(-c "$statement"); done
  psql -XqAt -v ON_ERROR_STOP=1 "${arguments[@]}"
}

# sql_error STATEMENT...: prints the error, with its SQLSTATE, in place of the rows.
sql_error() { { sql '\set VERBOSITY verbose' "$@" >/dev/null || true; } 2>&1; }

# fresh_database NAME [CREATEDB_OPTION...]: makes one with dst in it, and moves there.
fresh_database() {
  createdb --maintenance-db=postgres "${@:2}" "$1"
  export PGDATABASE=$1
  sql 'CREATE EXTENSION dst'
}

# wait_for QUERY: until it gives true, for a minute at most.
wait_for() {
  local deadline=$((SECONDS + 60))
  until [[ $(sql "$1") == t ]]; do
    if ((SECONDS > deadline)); then
      echo "# gave up waiting for: $1" >&2
      return 1
    fi
    sleep 0.05
  done
}

# Connections that stay open ----------------------------------------------------------------------

# open_session NAME: NAME is also its application_name.
open_session() {
  local input
  : >"$scratch/$1.out"
  exec {input}> >(PGAPPNAME=$1 exec psql -XqAt >>"$scratch/$1.out" 2>&1)
  session_input[$1]=$input
  at_exit kill_session "$1" "$PGHOST"
  in_session "$1" ''
}

# send NAME STATEMENTS: does not wait for them.
send() {
  : >"$scratch/$1.out"
  printf '%s;\n\\echo --done--\n' "$2" >&"${session_input[$1]}"
}

# receive NAME: waits for what was sent, and prints its rows and errors.
receive() {
  local deadline=$((SECONDS + 60))
  until grep -qx -e --done-- "$scratch/$1.out"; do
    if ((SECONDS > deadline)); then
      echo "session $1 did not answer"
      return 1
    fi
    sleep 0.02
  done
  sed '/^--done--$/d' "$scratch/$1.out"
}

# in_session NAME STATEMENTS
in_session() { send "$1" "$2" && receive "$1"; }

# kill_session NAME [CLUSTER]: terminates its backend, and waits until that is gone.
kill_session() {
  PGHOST=${2:-$PGHOST} PGUSER=postgres PGDATABASE=postgres sql "SELECT pg_terminate_backend(pid, 60000)
    FROM pg_stat_activity WHERE application_name = '$1'" >/dev/null
}

# More servers. Reach one with PGHOST=$scratch/NAME. -----------------------------------------------

# new_cluster NAME [SETTING...]
new_cluster() {
  create_cluster "$scratch/$1" "${@:2}"
  at_exit stop_cluster "$scratch/$1"
  start_cluster "$scratch/$1"
}

# restart_cluster NAME [SETTING...]
restart_cluster() {
  stop_cluster "$scratch/$1"
  configure_cluster "$scratch/$1" "${@:2}"
  start_cluster "$scratch/$1"
}

# new_standby NAME: a hot standby that streams from $PGHOST.
new_standby() {
  mkdir "$scratch/$1"
  pg_basebackup -D "$scratch/$1/data" --write-recovery-conf --checkpoint=fast --no-sync
  configure_cluster "$scratch/$1"
  give_to_server_user "$scratch/$1"
  at_exit stop_cluster "$scratch/$1"
  start_cluster "$scratch/$1"
}

# catch_up NAME: waits until that standby has replayed all that $PGHOST has written.
catch_up() {
  local position
  position=$(sql 'SELECT pg_current_wal_flush_lsn()')
  PGHOST=$scratch/$1 wait_for "SELECT pg_last_wal_replay_lsn() >= '$position'"
}
