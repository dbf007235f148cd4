#!/usr/bin/env bash
# Laws that hold between the answers to English questions, which test/laws draws at random on the
# demo shop. SEED in the environment gives other questions.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh

seed=${SEED:-1}
fresh_database laws
psql -Xq -v scale=0.25 -v today=2025-06-30 -f demo/setup.sql
psql -Xq -v ON_ERROR_STOP=1 -v seed="$seed" -f test/laws/phrases.sql -f test/laws/trials.sql \
  -f test/laws/laws.sql -c 'SELECT FROM dst_probe()' >/dev/null

# law NAME CALL: no trial breaks it, and most are answered.
law() {
  local faults answered trials
  sql 'SET dst.max_rows = 10000' 'TRUNCATE law.trial' "CALL law.$2"
  faults=$(sql 'TABLE law.fault')
  IFS='|' read -r answered trials <<<"$(sql 'SELECT count(held), count(*) FROM law.trial')"
  if [[ -z $faults ]] && ((trials > 0)); then
    pass "$1 ($answered of $trials answered)"
  else
    fail "$1 ($answered of $trials answered)" "SEED=$seed" "$faults"
  fi
}

law '"A and B" is the intersection, in either order' "joined('and', 80)"
law '"A or B" is the union, in either order' "joined('or', 80)"
law 'A and not-A make the whole' 'complement()'
law 'a count is the length of its list' 'count_of_list(100)'
law 'a total is the sum of its breakdown' 'sum_of_breakdown(120)'
law 'deleting a content word changes the plan, or gets no answer' 'deleted_word(100)'
for kind in 'an unknown word' 'a stored value' 'a negation'; do
  law "adding $kind changes the plan, or gets no answer" "added_word('$kind', 120)"
done
law 'a reading gives the plan of its question' 'reading(150)'

done_testing
