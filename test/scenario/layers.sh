#!/usr/bin/env bash
# The layer lint passes the tree, and finds each kind of fault.
source test/scenario/lib.sh
ok 'the tree keeps its order' scripts/check-layers

# faults_with FILE LINE: what the lint says of the tree with that file added.
faults_with() {
  local tree=$scratch/$checks
  mkdir -p "$tree/$(dirname "$1")"
  cp -r src docs "$tree"
  echo "$2" >"$tree/$1"
  scripts/check-layers "$tree" 2>&1 && echo passed
}

is "$(faults_with src/route/new.cpp '#include "lens/lens.h"')" passed 'an earlier folder may be included'
like "$(faults_with src/lens/new.cpp '#include "query/query.h"')" 'new.cpp:1: lens may not include' 'a later one may not'
like "$(faults_with src/guard/scope/new.h '#include "guard/shape/shape.h"')" 'may not include' 'nor a later sub-folder'
like "$(faults_with src/text/new.cpp '#include <postgres.h>')" 'only src/pg' 'the core may not see the server'
like "$(faults_with src/extra/new.cpp '// Empty.')" 'does not list src/extra' 'a new folder needs a place in the order'

done_testing
