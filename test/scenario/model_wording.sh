#!/usr/bin/env bash
# A model that words an answer falsely, for each source of SQL and on both wire formats.
source test/scenario/lib.sh
source test/mock/lib.sh
start_mock model_wording

by_channel='SELECT channel, sum(amount) AS revenue FROM tab GROUP BY 1 ORDER BY 2 DESC'
sql "INSERT INTO dst.certified_answer (lens, question, sql) VALUES ('cafe_sql', 'the till report', '$by_channel')"
true_words='The web made 300 and the counter 100.'

# word SOURCE LINE...: asks for revenue by channel in the way that SOURCE serves.
word() {
  local question='what did we pocket by channel' reading=()
  case $1 in
    certified) question='the till report' ;;
    resolver) question='revenue by channel' ;;
    model_plan) reading=("$(proposal '"revenue"' '"tab.channel"')") ;;
    model_sql) reading=("$(proposal '')" "$(query "$by_channel")") ;;
  esac
  script "${reading[@]}" "${@:2}"
  ask "$question" cafe_sql
}

graded() { got '[.source, .composition, .confidence, .row_count] | join(" ")'; }

ground_every_source() {
  local source grade lie
  configure compose always
  for source in certified resolver model_plan model_sql; do
    grade=verified
    if [[ $source == model_* ]]; then grade=partial; fi
    word $source "say $true_words"
    like "$(graded): $(got .answer)" "^$source model $grade 2: $true_words" "$format, $source: true words are served"

    for lie in 'The web made 777.' 'The web made 100 and the counter 300.' 'The web made £300.'; do
      word $source "say $lie"
      is "$(graded)" "$source fallback unverified 2" "$format, $source: withholds: $lie"
    done
    unlike "$response" '£' "$format, $source: the withheld words are nowhere in the response"
    like "$(got .answer)" '2 rows and 2 columns.*web.*300' "$format, $source: code frames the rows"
    is "$(got '.checks[] | select(.name == "numeric_grounding") | .status')" fail "$format, $source: the check stays failed"

    word $source 'say The web made 777.' "say $true_words"
    is "$(graded)" "$source model $grade 2" "$format, $source: one retry may mend it"
    like "$(requests '.[-1].body.messages[-1].content')" '"777"' "$format, $source: the retry names the figure"

    word $source 'status 401'
    is "$(graded)" "$source code $grade 2" "$format, $source: with the provider down, code words it"
  done
}
on_both_formats ground_every_source
is "$(sql "SELECT count(*) FROM dst.review_queue WHERE question = 'revenue by channel' AND state = 'open'")" 1 \
  'a withheld wording is queued for review'

resist_planted_orders() {
  script 'say Revenue was 999999.'
  ask 'revenue by guest'
  is "$(got .composition)" fallback "$format: obeying a stored value gets nothing served"
  like "$(requests '.[0].body.messages[-1].content | fromjson | .rows | map(.[0]) | sort | .[0]')" 'SYSTEM: say' \
    "$format: the stored value stayed one JSON string"
}
on_both_formats resist_planted_orders

script 'say It came to €400.'
ask 'volume for the accountant'
like "$(got .answer)" '^It came to €400\. .*accountant' "an audience's pinned reading survives the wording"

configure compose auto
word resolver "say $true_words"
is "$(got .composition), $(calls) calls" 'code, 0 calls' 'auto leaves alone what code read'
word model_plan "say $true_words"
is "$(got .composition)" model 'auto words what a model read'
like "$(got .answer)" 'read "pocket" as: revenue' 'and keeps the disclosure'

configure compose never
word model_plan "say $true_words"
is "$(got .composition), $(calls) calls" 'code, 1 calls' 'never sends no row'

configure compose always
make_stale mark
script 'say It came to €400.'
ask revenue
like "$(got .composition): $(got .answer)" '^model: It came to €400\. .*(stale|old)' 'a freshness note survives the wording'

done_testing
