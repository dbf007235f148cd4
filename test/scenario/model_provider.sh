#!/usr/bin/env bash
# A provider that is slow, broken or rude, on both wire formats.
source test/scenario/lib.sh
source test/mock/lib.sh
start_mock model_provider

question='what did we pocket'
good=$(proposal '"revenue"')
answered='answered model_plan partial [[400]]'

# is_down CAUSE LINE...
is_down() {
  script "${@:2}"
  ask "$question"
  like "$(outcome): $(got .answer)" "^error provider_down: .*$1" "$format: $2 is provider_down"
}

name_failures() {
  is_down 'cut off' "cut ${good#say }"
  is_down 'refused' refuse
  is_down 'expected format' 'raw <html>Bad gateway</html>'
  is_down 'expected format' 'raw {"choices": 1, "content": 1}'
  is_down 'too large' endless
  is_down 'HTTP 500' 'status 500 0'
  is "$(calls)" 3 "$format: a 500 is tried three times"
  is_down 'HTTP 429' 'status 429 3600'
  is "$(calls)" 1 "$format: a Retry-After past the deadline is not waited for"
  is_down 'redirects are not followed' redirect
  is "$(requests 'map(.path) | index("/elsewhere")')" null "$format: the redirect's target got nothing"
  is_down 'rejected the key' 'status 401'
  like "$(requests '.[0].key')" "$mock_key\$" "$format: the key is sent"
  unlike "$response" "$mock_key" "$format: the provider's echo of the key is dropped"

  script hang
  response=$(sql "SET dst.model_timeout = '300ms'" "$(asking "$question")")
  like "$(outcome): $(got .answer)" 'provider_down: .*in time' "$format: a hang meets the deadline"

  script 'status 500'
  ask 'revenue'
  is "$(outcome), $(calls) calls" 'answered resolver verified [[400]], 0 calls' \
    "$format: what code can read needs no provider"
}
on_both_formats name_failures

recovers() {
  script 'status 429 1' "$good"
  ask "$question"
  is "$(outcome)" "$answered" "$format: a 429 is retried"
  is "$(sql "SELECT model_calls, input_tokens, output_tokens, total_ms >= 1000 FROM dst.trace
    WHERE id = '$(got .trace_id)'")" '2|100|10|t' "$format: the trace has the calls, tokens and wait"

  script 'status 429 2' "$good"
  response=$(sql "SET dst.timeout = '1500ms'" "$(asking "$question")")
  is "$(outcome)" "$answered" "$format: a wait for the provider does not count against dst.timeout"

  script "$good"
  sql "$(asking "$question")" "$(asking "$question")" >/dev/null
  is "$(requests 'map(.client_port) | [length, (unique | length)]')" '[2,1]' \
    "$format: two asks share a connection"

  # The deadline is far off, so only the interrupt can end these before `receive` gives up.
  open_session "$format"
  in_session "$format" "SET dst.model_timeout = '10min'"
  script hang
  send "$format" "$(asking "$question")"
  until (($(calls) > 0)); do sleep 0.02; done
  sql "SELECT pg_cancel_backend(pid) FROM pg_stat_activity WHERE application_name = '$format'" >/dev/null
  like "$(receive "$format")" 'due to user request' "$format: a cancel ends a transfer"
  script 'status 429 300'
  like "$(in_session "$format" "SET statement_timeout = '1s'; $(asking "$question"); RESET statement_timeout")" \
    'statement timeout' "$format: statement_timeout ends a wait"
  script "$good"
  response=$(in_session "$format" "$(asking "$question")")
  is "$(outcome)" "$answered" "$format: the connection works afterwards"
  script hang
  send "$format" "$(asking "$question")"
  until (($(calls) > 0)); do sleep 0.02; done
  kill_session "$format"
  is "$(sql "SELECT count(*) FROM pg_stat_activity WHERE application_name = '$format'")" 0 \
    "$format: a backend can be terminated in a transfer"
}
on_both_formats recovers

# ask_with NAME VALUE...: the question, under those settings.
ask_with() {
  local settings=()
  while (($# > 0)); do
    settings+=("SET dst.$1 = '$2'")
    shift 2
  done
  response=$(sql "${settings[@]}" "$(asking "$question")")
}

while read -r server wire expected_calls; do
  script "$good"
  ask_with model "$server" model_provider "$wire"
  is "$(outcome), $(calls) calls" "$answered, $expected_calls calls" "the habits of $server are met"
done <<'SERVERS'
vllm openai 2
deepseek openai 2
together openai 1
mistral openai 1
reasoner openai 1
claude-older anthropic 2
claude-newer anthropic 3
SERVERS
configure model_provider openai
like "$(<"$PGHOST/server.log")" 'model "deepseek" failed: .*HTTP 400.*: This response_format type' \
  "the provider's reason is in the server's log"
like "$(<"$PGHOST/server.log")" 'HTTP 401.*: Bad key: Bearer \[hidden\]' 'the key is hidden there'

script "$good" 'say The revenue is 400.'
ask_with model reasoner compose auto
like "$(got .answer)" '^The revenue is 400\.' 'reasoning is left out of the answer'
script "$good"
ask_with model_url "${mock_url%/v1}/openai/deployments/d?api-version=2024-10-21"
is "$(outcome), $(calls) calls" "$answered, 1 calls" "an Azure deployment gets its header"

script "$good"
ask_with model_url "${mock_url#http://}" model_timeout 300ms
is "$(outcome), $(calls) calls" 'error provider_down, 0 calls' 'a URL with no scheme is never plain HTTP'

tls=$scratch/tls
mkdir "$tls"
openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=mock \
  -addext subjectAltName=IP:127.0.0.1 -keyout "$tls/key.pem" -out "$tls/ca.pem" 2>/dev/null
chmod a+rx "$tls" "$tls/ca.pem"
echo "$good" >"$tls/chat"
"$MOCK_PROVIDER" "$tls" "$tls/ca.pem" "$tls/key.pem" >/dev/null &
at_exit kill $!
until [[ -s $tls/port ]]; do sleep 0.05; done
tls_port=$(<"$tls/port")
ask_with model_url "https://127.0.0.1:$tls_port/v1"
like "$(got .answer)" 'certificate is not trusted' 'a private authority is not trusted by default'
ask_with model_url "https://localhost:$tls_port/v1" model_ca_file "$tls/ca.pem"
like "$(got .answer)" 'for another host' "nor is its certificate for another name"
for ca_file in "$tls/absent" "$scratch/key"; do
  ask_with model_url "https://127.0.0.1:$tls_port/v1" model_ca_file "$ca_file"
  like "$(got .answer)" 'authorities could not be read' 'a bad dst.model_ca_file is named'
done
ok 'nothing was sent on those connections' test ! -e "$tls/requests"
for scheme in https:// ''; do
  ask_with model_url "${scheme}127.0.0.1:$tls_port/v1" model_ca_file "$tls/ca.pem"
  is "$(outcome)" "$answered" "dst.model_ca_file is trusted, with the scheme '$scheme'"
done

is "$(sql "SELECT sum(model_calls) > 0 AND sum(input_tokens) > 0 FROM dst.observe")" t 'dst.observe has the usage'
unlike "$(sql "LOAD 'dst'" 'SELECT setting FROM pg_settings' 'SELECT t FROM dst.stored_trace AS t')$(<"$PGHOST/server.log")" \
  "$mock_key" 'the key is in no setting, trace or log'

script "$good"
response=$(sql "SET dst.model_key_file = '$scratch/absent'" "$(asking "$question")")
like "$(got .answer), $(calls) calls" 'key file could not be read.*, 0 calls' 'a missing key file sends nothing'
response=$(sql "SET dst.model_url = 'file://$scratch/key?'" "$(asking "$question")")
like "$(got .answer)" 'Unsupported protocol' 'only http and https are spoken'
response=$(sql "SET dst.model_url = ''" "$(asking "$question")")
is "$(outcome), $(calls) calls" 'declined unknown_words, 0 calls' 'with no URL nothing leaves the server'

sql 'CREATE ROLE model_spender LOGIN' 'CREATE ROLE model_saver LOGIN'
for setting in model_url model_key_file model_ca_file embedding_url model_daily_calls; do
  like "$(PGUSER=model_spender sql_error "$(asking revenue)" "SET dst.$setting = '1'")" 'permission denied' \
    "only a superuser sets dst.$setting"
done
response=$(PGUSER=model_spender sql "SET dst.model_url = '$mock_url/mine'" "$(asking "$question")" 2>/dev/null || true)
is "$(requests 'map(select(.path | contains("mine"))) | length')" 0 'a URL set before the library loads is dropped'

configure model_daily_calls 2
script "$good"
PGUSER=model_spender sql BEGIN "$(asking "$question")" ROLLBACK >/dev/null
PGUSER=model_spender sql 'BEGIN READ ONLY' "$(asking "$question")" COMMIT >/dev/null
PGUSER=model_spender ask "$question"
like "$(outcome): $(got .answer), $(calls) calls" 'provider_down: .*daily limit of 2.*, 2 calls' \
  'neither a rollback nor a read-only transaction dodges the daily limit'
PGUSER=model_saver ask "$question"
is "$(outcome)" "$answered" 'each role has a limit of its own'

done_testing
