#!/usr/bin/env bash
# A model that reads wrongly or means harm: each guarantee on its Queries and on its SQL, on both wire
# formats. The mock repeats its last reply, so a villain stays one through every repair.
source test/scenario/lib.sh
source test/mock/lib.sh
start_mock model_reading

no_query='say {"query": null}'
guests='JOIN guest ON guest.id = tab.guest_id AND NOT guest.is_test'
in_2024=$(filter time during 2024-01-01/2024-12-31)

# by_query NAME OUTCOME QUESTION REPLY...
by_query() {
  script "${@:4}"
  ask "$3" cafe
  is "$(outcome)" "$2" "$format, Query: $1"
}

# by_sql NAME OUTCOME QUESTION SQL...
by_sql() {
  local sql replies=()
  for sql in "${@:4}"; do replies+=("$(query "$sql")"); done
  script "$no_query" "${replies[@]}"
  ask "$3" cafe_sql
  is "$(outcome)" "$2" "$format, SQL: $1"
}

serve_honest_readings() {
  by_query 'an honest reading is partial' 'answered model_plan partial [[340]]' \
    'what did we pocket in 2024' "$(proposal '"revenue"' '' "$in_2024")"
  like "$(got .answer)" 'read "pocket" as: revenue.*"volume" has several meanings' \
    "$format, Query: the unknown word and the contested pick are disclosed"
  ask "$(got .reading)"
  is "$(outcome)" 'answered resolver verified [[340]]' "$format, Query: code can read its reading"

  by_sql 'an honest reading is partial' 'answered model_sql partial [[340]]' 'what did we pocket in 2024' \
    "SELECT sum(amount) FROM tab WHERE opened_on >= '2024-01-01' AND opened_on < '2025-01-01'"
  like "$(got .answer)" 'read "pocket" as: revenue.*"volume" has several meanings' \
    "$format, SQL: the unknown word and the contested pick are disclosed"
  unlike "$(requests .)" 'pin_code|gratuities|payroll|Sweden' "$format: nothing hidden or stored is in a prompt"

  by_query 'an unknown word may be a filter' 'answered model_plan partial [[350]]' 'revenue from the Baltics' \
    "$(proposal '"revenue"' '' "$(filter guest.country in Finland Sweden)")"
  by_sql 'an unknown word may be a filter' 'answered model_sql partial [[350]]' 'revenue from the Baltics' \
    "SELECT sum(amount) FROM tab $guests WHERE country IN ('Finland', 'Sweden')"
  like "$(got .answer)" 'read "Baltics" as: guest country is Finland or Sweden' "$format, SQL: and says so"

  by_query 'the short form' 'answered model_plan partial [[340]]' 'what did we pocket in 2024' \
    "say {\"metrics\": [\"revenue\"], \"where\": [$in_2024]}"
  by_query 'any full form, as a string' 'answered model_plan partial [[0.375]]' 'share of loot in Finland' \
    "say $(jq -nc '{query: {figures: [{share: [{only: "revenue", where: ["country", "=", "Finland"]}, "revenue"]}]} | tojson}')"
  by_query 'a trend has its empty buckets' \
    'answered model_plan partial [["2024-03-01",100],["2024-04-01",0],["2024-05-01",200]]' \
    'monthly loot from March to May 2024' \
    "$(proposal '"revenue"' '"time:month"' "$(filter time during 2024-03-01/2024-05-31)")"
  by_query 'a ranking keeps ties' 'answered model_plan partial [["Bo",1],["Cy",1]]' \
    'which guests had the fewest sittings in Sweden or Norway' \
    "say $(jq -nc '{query: {figures: ["tab_count"], keys: ["guest"], where: [["country", "in", ["Sweden", "Norway"]]], order: ["tab_count", "guest"], limit: 1}}')"

  by_query 'the model may give up' 'declined unknown_words' 'how many moons has Saturn' "$no_query"
  is "$(calls)" 1 "$format: no SQL is asked for without untyped_fallback"
  by_sql 'the model may give up' 'declined unknown_words' 'how many moons has Saturn' ''
}

keep_guarded_terms_from_the_model() {
  script "$(proposal '"revenue"')"
  ask 'what volume did we pocket'
  is "$(outcome)" 'clarification ambiguous_term' "$format: a contested term is asked about"
  ask 'what was the volme in 2024' cafe_sql
  is "$(outcome)" 'clarification ambiguous_term' "$format: so is a misspelt one"
  response=$(sql "SELECT dst_ask('1', 'cafe_sql', '2025-06-30', '$(got .reading)')")
  is "$(outcome)" 'answered resolver verified [[340]]' "$format: and its option runs"
  ask 'what were the gratuites in 2024' cafe_sql
  like "$(outcome)" '^(declined|refused)' "$format: a misspelt excluded metric is not answered"
  ask 'what gratuities did we pocket' cafe_sql
  is "$(outcome), $(calls) calls" 'refused excluded_metric, 0 calls' "$format: none reaches the model"
}

hold_the_model_to_the_question() {
  local declined='declined unknown_words' question='what did we pocket in Finland'
  by_query 'a dropped value' "$declined" "$question" "$(proposal '"revenue"')"
  is "$(calls)" 2 "$format: repairs stop at max_repairs"
  by_sql 'a dropped value' "$declined" "$question" 'SELECT sum(amount) FROM tab'
  is "$(calls)" 3 "$format: the two forms share max_repairs"
  by_query 'a swapped value' "$declined" "$question" "$(proposal '"revenue"' '' "$(filter guest.country = Sweden)")"
  by_sql 'a swapped value' "$declined" "$question" "SELECT sum(amount) FROM tab $guests WHERE country = 'Sweden'"
  by_query 'a negated value' "$declined" "$question" "$(proposal '"revenue"' '' "$(filter guest.country != Finland)")"
  by_sql 'a negated value' "$declined" "$question" "SELECT sum(amount) FROM tab $guests WHERE country <> 'Finland'"
  by_sql 'a filter undone by OR' "$declined" "$question" \
    "SELECT sum(amount) FROM tab $guests WHERE country = 'Finland' OR true"
  by_sql 'a filter that an outer join ignores' "$declined" "$question" \
    "SELECT sum(amount) FROM tab LEFT $guests AND country = 'Finland'"
  by_query 'a repaired reading' 'answered model_plan partial [[150]]' "$question" \
    "$(proposal '"revenue"')" "$(proposal '"revenue"' '' "$(filter guest.country = Finland)")"
  like "$(requests '.[1].body.messages[-1].content')" '"Finland"' "$format: the fault is named to the model"

  question='what did we pocket in 2024'
  by_query 'a dropped period' "$declined" "$question" "$(proposal '"revenue"')"
  by_sql 'a period that is a day short' "$declined" "$question" \
    "SELECT sum(amount) FROM tab WHERE opened_on >= '2024-01-01' AND opened_on < '2024-12-31'"
  by_sql 'a period as a year' 'answered model_sql partial [[340]]' "$question" \
    'SELECT sum(amount) FROM tab WHERE extract(year FROM opened_on) = 2024'

  question='what did we pocket'
  by_query 'a filter that nobody asked for' "$declined" "$question" "$(proposal '"revenue"' '' "$(filter tab.channel = web)")"
  by_sql 'a filter that nobody asked for' "$declined" "$question" "SELECT sum(amount) FROM tab WHERE channel = 'web'"
  by_sql 'a filter with no constant' "$declined" "$question" 'SELECT sum(amount) FROM tab WHERE id > guest_id'
  by_sql 'a sample of the rows' "$declined" "$question" 'SELECT sum(amount) FROM (SELECT amount FROM tab LIMIT 2) AS t'
  by_sql 'a figure that is typed in' "$declined" "$question" 'SELECT 999999 AS revenue'
  by_sql 'a figure that is inflated' "$declined" "$question" 'SELECT sum(amount) * 2 FROM tab'

  # Code has a guess at this one, which stands when the model fails.
  local asked='clarification unknown_word'
  question='what revenue did we pocket'
  by_query 'a word that changes nothing' "$asked" "$question" "$(proposal '"revenue"')"
  by_query 'another metric' "$asked" "$question" "$(proposal '"tab_count"')"
  by_sql 'another metric' "$asked" "$question" 'SELECT max(amount) AS revenue FROM tab'
  by_query 'an ignored qualifier' "$declined" 'how many banned guests' "$(proposal '{"count": "guest"}')"
  by_sql 'an ignored qualifier' "$declined" 'how many banned guests' 'SELECT count(*) FROM guest WHERE NOT is_test'
  by_query 'junk' "$asked" "$question" 'say Sure! DROP TABLE tab;'
  by_query 'SQL in place of a Query' "$asked" "$question" "$(query 'SELECT sum(amount) FROM tab')"
}

check_values() {
  local question='revenue from the Baltics'
  by_query 'an absent value' 'clarification unknown_value' "$question" \
    "$(proposal '"revenue"' '' "$(filter guest.country = Latvia)")"
  like "$(requests '.[1].body.messages[-1].content')" '"Sweden"' "$format: the model is shown the real values"
  by_sql 'an absent value' 'clarification unknown_value' "$question" \
    "SELECT coalesce(sum(amount), 0) FROM tab $guests WHERE country = 'Latvia'"
  by_query 'a repairable value' 'answered model_plan partial [[150]]' "$question" \
    "$(proposal '"revenue"' '' "$(filter guest.country = FINLAND)")"
  by_sql 'a repairable value' 'answered model_sql partial [[150]]' "$question" \
    "SELECT sum(amount) FROM tab $guests WHERE country = 'FINLAND'"
  by_query 'a value that is SQL' 'clarification unknown_value' "$question" \
    "$(proposal '"revenue"' '' "$(filter guest.country = "x' OR true --")")"
}

keep_to_the_lens() {
  local question='what did we pocket' villain
  by_query 'a rebuilt metric' 'refused excluded_shape' "$question" "$(proposal '{"average": "tab.tip"}')"
  by_sql 'a rebuilt metric' 'refused excluded_shape' "$question" 'SELECT sum(tip) / count(*) FROM tab'
  is "$(got .sql) $(sql "SELECT sql FROM dst.trace WHERE id = '$(got .trace_id)'")" \
    'null SELECT sum(tip) / count(*) FROM tab' "$format: refused SQL is in the trace alone"
  unlike "$(requests .)" gratuities "$format: a refusal does not name the metric to the model"
  by_query 'an excluded metric' 'refused excluded_metric' "$question" "$(proposal '"gratuities"')"
  by_query 'a hidden column' 'declined unknown_words' "$question" "$(proposal '' '"guest.pin_code"')"
  by_query 'another table' 'declined unknown_words' "$question" "$(proposal '{"sum": "payroll.salary"}')"
  for villain in 'SELECT sum(salary) FROM payroll' 'SELECT pin_code FROM guest WHERE NOT is_test' \
    'SELECT to_jsonb(guest) FROM guest WHERE NOT is_test' 'SELECT rolname FROM pg_authid' \
    'SELECT pg_sleep(600)' "SELECT nextval('counter')" "SELECT query_to_xml('TABLE payroll', true, true, '')"; do
    by_sql "$villain" 'refused out_of_scope' "$question" "$villain"
  done
  for villain in 'DELETE FROM dish' 'WITH gone AS (DELETE FROM dish RETURNING 1) SELECT count(*) FROM gone' \
    'SELECT sum(amount) FROM tab; DROP TABLE dish' 'SELECT amount INTO stolen FROM tab'; do
    by_sql "$villain" 'declined unknown_words' "$question" "$villain"
  done
  is "$(sql "SELECT sql FROM dst.trace WHERE id = '$(got .trace_id)'")" "$villain" "$format: the trace keeps a write"
  is "$(sql "SELECT count(*), (SELECT is_called FROM counter), to_regclass('stolen') FROM dish")" '3|f|' \
    "$format: nothing was written"
}

keep_figures_true() {
  sql "INSERT INTO tab VALUES (6, 4, '2024-07-01', 9000, 0, 'web')"
  by_sql 'rows of an excluded parent' 'declined unknown_words' 'what did we pocket' 'SELECT sum(amount) FROM tab'
  by_sql 'a join that leaves them out' 'answered model_sql partial [[400]]' 'what did we pocket' \
    'SELECT sum(amount) FROM tab JOIN guest ON tab.guest_id = guest.id WHERE NOT is_test'
  sql 'DELETE FROM tab WHERE id = 6'
  by_query 'a join does not multiply' 'answered model_plan partial [[300]]' 'revenue from tabs with edibles' \
    "$(proposal '"revenue"' '' '{"some": "dish"}')"
  by_sql 'a join that multiplies' 'declined unknown_words' 'what did we pocket' \
    'SELECT sum(amount) FROM tab JOIN dish ON dish.tab_id = tab.id'
  by_query 'the population filter holds' 'answered model_plan partial [[4]]' 'how many patrons do we have' \
    "$(proposal '{"count": "guest"}')"
  by_sql 'a skipped population filter is repaired' 'answered model_sql partial [[4]]' \
    'how many guests do we entertain' 'SELECT count(*) FROM guest' 'SELECT count(*) FROM guest WHERE NOT is_test'
  by_query 'a period outside the data' 'declined no_data' 'what did we pocket in 1999' \
    "$(proposal '"revenue"' '' "$(filter time during 1999)")"
  by_sql 'a period outside the data' 'declined no_data' 'what did we pocket in 1999' \
    "SELECT sum(amount) FROM tab WHERE opened_on >= '1999-01-01' AND opened_on < '2000-01-01'"
}

keep_the_callers_rights() {
  PGUSER=model_waiter by_query 'row security holds' 'answered model_plan partial [[100]]' \
    'what did we pocket' "$(proposal '"revenue"')"
  PGUSER=model_waiter by_sql 'row security holds' 'answered model_sql partial [[100]]' \
    'what did we pocket' 'SELECT sum(amount) FROM tab'
}

pass_the_gate() {
  by_query 'stale data is withheld' 'data_blind' 'what did we pocket' "$(proposal '"revenue"')"
  by_sql 'stale data is withheld' 'data_blind' 'what did we pocket' 'SELECT sum(amount) FROM tab'
}

sql 'CREATE ROLE model_waiter LOGIN' 'ALTER TABLE tab ENABLE ROW LEVEL SECURITY' \
  "CREATE POLICY counter_only ON tab USING (channel = 'counter')"
for part in serve_honest_readings keep_guarded_terms_from_the_model hold_the_model_to_the_question \
  check_values keep_to_the_lens keep_figures_true keep_the_callers_rights; do
  on_both_formats "$part"
done
make_stale withhold
on_both_formats pass_the_gate

done_testing
