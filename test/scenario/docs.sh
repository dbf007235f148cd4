#!/usr/bin/env bash
# The examples in README.md and docs/ are real output on the demo shop, and their links resolve.
# To rewrite the output in place: REFRESH=1 make scenario SCENARIOS=test/scenario/docs.sh
#
# An example is one of:
# - in a block fenced as "text tested", a line "SELECT ...;" and what it prints, or a line
#   "> question" and the sentence that answers it;
# - a row of a table headed "Question | Read as" or "Question | Response". A question that starts
#   with "… " follows the row above.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh
export LC_ALL=C.UTF-8 PGCLIENTENCODING=UTF8
today=2025-06-30

# ask QUESTION FOLLOWS EXPRESSION: an expression over the response, r.
ask() {
  psql -XqAt -v ON_ERROR_STOP=1 -v question="$1" -v follows="$2" <<<"
    SELECT $3 FROM dst_ask(:'question', 'sales', '$today 12:00', nullif(:'follows', '')) AS r"
}

# Both of these read the lines of an example on standard input, and print them with fresh output.
run_block() {
  local line gap=''
  while IFS= read -r line && [[ $line != '```' ]]; do
    case $line in
      '> '*)
        printf '%s%s\n' "$gap" "$line"
        ask "${line#> }" '' "r ->> 'answer'" | fmt -w 100 -g 100
        ;;
      'SELECT '*';')
        printf '%s%s\n%s\n' "$gap" "$line" "$(in_session reader "$line")"
        ;;
      *) continue ;;
    esac
    gap=$'\n'
  done
  echo '```'
}

# run_table EXPRESSION
run_table() {
  local line question follows shown=''
  IFS= read -r line && echo "$line"
  while IFS= read -r line && [[ $line == '| '* ]]; do
    question=${line#| }
    question=${question%% |*}
    follows=''
    if [[ $question == '… '* ]]; then follows=$shown; fi
    shown=$(ask "${question#… }" "$follows" "$1")
    echo "| $question | $shown |"
  done
  echo "$line"
}

refreshed() {
  local line
  while IFS= read -r line; do
    printf '%s\n' "$line"
    case $line in
      '```text tested') run_block ;;
      '| Question | Read as |')
        run_table "CASE r ->> 'status' WHEN 'answered' THEN r ->> 'reading'
                   ELSE 'NOT ANSWERED: ' || (r ->> 'answer') END"
        ;;
      '| Question | Response |') run_table "format('\`%s\`: %s', r ->> 'status', r ->> 'answer')" ;;
    esac
  done <"$1"
}

without_traces() { sed -E 's/[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}/TRACE/' "$1"; }

anchors() { sed -nE 's/^#+ //p' "$1" | tr '[:upper:] ' '[:lower:]-' | tr -cd 'a-z0-9_\n-'; }

broken_links() {
  local link target
  while read -r link; do
    target=$(dirname "$1")/${link%%#*}
    if [[ $link == '#'* ]]; then target=$1; fi
    if [[ ! -e $target ]]; then
      echo "$link"
    elif [[ $link == *'#'* ]] && ! grep -qx -e "${link#*#}" <(anchors "$target"); then
      echo "$link"
    fi
  done < <(grep -oP '\]\(\K(?!https?:)[^) ]+' "$1")
}

fresh_database docs
psql -Xq -v scale=0.1 -v today=$today -f demo/setup.sql
psql -Xq -c "SELECT dst_create_table('sales', 'sales')" >/dev/null
open_session reader

for page in README.md docs/*.md; do
  is "$(broken_links "$page")" '' "the links of $page resolve"
  grep -qE '^```text tested|^\| Question \| Re' "$page" || continue
  refreshed "$page" >"$scratch/page"
  changes=$(diff <(without_traces "$page") <(without_traces "$scratch/page") || true)
  if [[ $changes && ${REFRESH:-} ]]; then
    cp "$scratch/page" "$page"
    changes=''
  fi
  is "$changes$(grep -E 'NOT ANSWERED|^ERROR' "$page" || true)" '' "the examples of $page are real"
done

is "$(for page in docs/*.md; do grep -qF "($page)" README.md || echo "$page"; done)" '' \
  'the README lists every page'

done_testing
