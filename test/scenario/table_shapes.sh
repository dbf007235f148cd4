#!/usr/bin/env bash
# Random SQL on a lens's table gives the rows of hand-written SQL, or an error with a hint. SEED in
# the environment draws other queries, and EACH sets how many there are of each shape.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh

seed=${SEED:-1}
each=${EACH:-12}
export PGOPTIONS='-c client_min_messages=error -c jit=off'
fresh_database table_shapes
psql -Xq -v scale=0.1 -v today=2025-06-30 -f demo/setup.sql
sql '\i test/table/shop.sql' '\i test/table/draw.sql' "CALL draw.trials($seed, $each)" \
  'UPDATE draw.trial SET verdict = draw.verdict(trial)' >/dev/null

while IFS='|' read -r shape held; do
  faults=$(sql "SELECT verdict, zone, asked FROM draw.trial
                WHERE shape = '$shape' AND verdict NOT IN ('same', 'no data', 'refused') LIMIT 3")
  if [[ -z $faults ]] && ((held * 2 > each)); then
    pass "$shape ($held of $each)"
  else
    fail "$shape ($held of $each)" "SEED=$seed" "$faults"
  fi
done < <(sql "SELECT shape, count(*) FILTER (WHERE verdict IN ('same', 'refused')) FROM draw.trial
              GROUP BY 1 ORDER BY min(id)")

# The library is not yet loaded when such a statement is parsed.
differing=()
for id in $(sql "SELECT min(id) FROM draw.trial WHERE verdict = 'same' GROUP BY shape"); do
  part() { sql "SELECT $1 FROM draw.trial WHERE id = $id"; }
  rows() { PGTZ=$(part zone) sql "$(part "$1")" | sort; }
  [[ $(rows asked) == "$(rows by_hand)" ]] || differing+=("$(part asked)")
done
is "${differing[*]}" '' 'each shape is served as the first statement of a connection'

done_testing
