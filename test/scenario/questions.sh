#!/usr/bin/env bash
# The question corpus of test/questions: no answer is wrong, and each folder's floor is right.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh

for file in test/questions/*/questions.txt; do
  folder=${file%/*}
  name="${folder##*/}: none is wrong, and at least $(sed -n 's/^floor //p' "$file") are right"
  if report=$(test/questions/run "$folder" 2>&1); then
    pass "$name"
    echo "# ${report##*$'\n'}"
  else
    fail "$name" "$report"
  fi
done

# The runner itself, on questions whose verdicts are known.
cp -r test/questions/clinic "$scratch/known"
# judge FLOOR: scores the questions on standard input, and prints the last line and the exit status.
judge() {
  local status=0
  { printf '%s\n' 'lens clinic' 'as_of 2025-06-18' "floor $1" && cat; } >"$scratch/known/questions.txt"
  test/questions/run "$scratch/known" >"$scratch/report" 2>&1 || status=$?
  echo "$(tail -n 1 "$scratch/report"); exit $status"
}

is "$(judge 0 <<'TEXT'
? number of doctors by specialty
= select count(*) + 1e-9, specialty from clinic.doctors group by 2 order by 2
? number of doctors by specialty
= select count(*) from clinic.doctors group by specialty
? number of doctors >> by specialty
= select 1
=> select specialty, count(*) from clinic.doctors group by 1 order by 2 desc
? number of zeppelins
! declined
TEXT
)" 'known: 4 right, 0 wrong, 0 declined; exit 0' 'column order, extra columns and rounding are free'

is "$(judge 0 <<'TEXT'
? number of doctors
= select count(*) + 0.01 from clinic.doctors
? number of doctors
! any
? number of doctors by specialty
= select specialty, count(*) from clinic.doctors group by 1 offset 1
? number of doctors by specialty
=> select specialty, count(*) from clinic.doctors group by 1 order by 2
? number of doctors by specialty
= select specialty, (array_agg(count(*)) over ())[6 - rank() over (order by specialty)] from clinic.doctors group by 1
TEXT
)" 'known: 0 right, 5 wrong, 0 declined; exit 1' 'other figures, rows, orders and pairings are wrong'

is "$(judge 1 <<'TEXT'
? number of zeppelins
= select 1
? number of zeppelins
! refused
TEXT
)" 'known: 0 right, 0 wrong, 2 declined; exit 1' 'declining does not reach the floor'

done_testing
