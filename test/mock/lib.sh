# shellcheck shell=bash
# For scenarios that talk to the mock provider. Source it after test/scenario/lib.sh.
mock=${scratch:?}/mock
mock_key=sk-test-0123456789

# start_mock DATABASE: makes that database with the cafe in it, and points it at a new mock.
start_mock() {
  mkdir "$mock"
  "${MOCK_PROVIDER:?run this through make scenario}" "$mock" >/dev/null &
  at_exit kill $!
  fresh_database "$1"
  sql <test/mock/cafe.sql
  until [[ -s $mock/port ]]; do sleep 0.05; done
  mock_url=http://127.0.0.1:$(<"$mock/port")/v1
  echo "$mock_key" >"$scratch/key"
  chmod 644 "$scratch/key"
  configure model_url "$mock_url" model mock model_key_file "$scratch/key" \
    model_daily_calls -1 compose never
}

# configure NAME VALUE...: sets dst.NAME for later connections to this database.
configure() {
  local statements=()
  while (($# > 0)); do
    statements+=("ALTER DATABASE $PGDATABASE SET dst.$1 = '$2'")
    shift 2
  done
  sql "${statements[@]}"
}

# script LINE...: the mock's next replies (see provider.cpp). Forgets earlier requests.
script() {
  printf '%s\n' "$@" >"$mock/chat"
  : >"$mock/requests"
}

calls() { wc -l <"$mock/requests"; }

# requests FILTER: jq over the array of requests.
requests() { jq -rsc "$1" "$mock/requests"; }

# asking QUESTION [LENS]: the statement.
asking() { echo "SELECT dst_ask(\$q\$$1\$q\$, '${2:-cafe}', '2025-06-30')"; }

# ask QUESTION [LENS]: leaves the response in $response.
ask() { response=$(sql "$(asking "$@")"); }

got() { jq -rc "$1" <<<"$response"; }

# The status, and the reason or the kind of clarification, or else the source, grade and rows.
outcome() {
  got 'if .rows then [.status, .source, .confidence, (.rows | tojson)]
    else [.status, (select(.status != "data_blind") | .reason // .clarification.kind)] end | join(" ")'
}

# proposal FIGURES [KEYS [TESTS]]: a reply with a Query. Each is the inside of a JSON array.
proposal() {
  echo "say {\"query\": {\"figures\": [$1], \"keys\": [${2:-}], \"where\": [${3:-}], \"having\": [], \"order\": [], \"limit\": null}}"
}

# filter FIELD OP VALUE...
filter() {
  jq -nc '$ARGS.positional | if .[1] == "in" then .[:2] + [.[2:]] else . end' --args "$@"
}

# query SQL: a reply with SQL.
query() { echo "say $(jq -nc --arg sql "$1" '{sql: $sql}')"; }

# on_both_formats FUNCTION: runs it against each wire format, named in $format.
on_both_formats() {
  for format in openai anthropic; do
    configure model_provider "$format"
    "$1"
  done
}

# make_stale withhold|mark: the tabs now come from a feed that last ran long ago.
make_stale() {
  sql "SELECT dst_feed_report('till', '{\"generated_at\": \"2020-01-01T00:00:00Z\"}')" \
    "SELECT count(*) FROM dst_apply((SELECT jsonb_object_agg(key, CASE
       WHEN key LIKE '%/tab.yaml' THEN value || E'\nfreshness: {feed: till}'
       WHEN key LIKE '%/lens.yaml' THEN replace(value, '{name: cafe', '{on_stale: $1, name: cafe')
       ELSE value END) FROM jsonb_each_text(dst_export())))" >/dev/null
}
