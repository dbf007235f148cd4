# shellcheck shell=bash
# For scenarios on a database that in_use.sql filled.
source test/scenario/lib.sh

# replayed: prints each recorded statement that now gives something else.
replayed() {
  sql 'SET client_min_messages = error' "SELECT role, statement, result, now
    FROM recorded, replay(role, statement) AS again (now)
    WHERE now IS DISTINCT FROM result" 2>&1
}

# rebuilt [CONDITION]: waits until those lenses are of the newest edition.
rebuilt() { wait_for "SELECT bool_and(edition LIKE 'dst lens%') FROM dst.stored_lens WHERE ${1:-true}"; }
