#!/usr/bin/env bash
# The router with providers. The mock's vectors count words, so cosines are known in advance.
source test/scenario/lib.sh
source test/mock/lib.sh
start_mock model_routing

# add_lens NAME ANCHOR [ALLOW]
add_lens() {
  sql "SELECT count(*) FROM dst_apply(jsonb_build_object(
    'semantic/entities/dish.yaml', '{name: dish, source: {table: public.dish}, fields: [{name: id}]}',
    'lenses/$1/lens.yaml', '{name: $1, select: {entities: [dish]}, access: {allow: [${3-{group: everyone\}}]}}',
    'lenses/$1/queries.yaml', 'use_when: [$2]'))" >/dev/null
}
add_lens kitchen 'oven fridge stove upkeep'
add_lens boardroom 'merger takeover rumours' ''
sql 'CREATE ROLE model_router LOGIN'
configure embedding_url "$mock_url" embedding_model words
echo embed >"$mock/embeddings"

# route QUESTION [STATEMENT...]
route() { response=$(PGUSER=model_router sql "${@:2}" "SELECT dst_route('$1')"); }
routed() { got '[.status, .lens // empty] | join(" ")'; }
embedded() { requests 'map(.body.input // []) | add | sort'; }
chats() { requests 'map(select(.body.messages)) | length'; }
near='oven fridge stove upkeep'
far='oven fridge trouble lately'

script 'say {"lens": "cafe"}'
route "$near" 'BEGIN READ ONLY'
is "$(routed), $(chats) chats" 'routed kitchen, 0 chats' 'a cosine of 1 routes with no model, also read-only'
route "$near"
unlike "$(requests .)" 'merger' "a lens that the caller may not use is not embedded"
script 'say {"lens": "cafe"}'
route "$near"
is "$(embedded)" "[\"$near\"]" 'stored anchors are not embedded again'

add_lens kitchen "$near, sink drain"
script 'say {"lens": "cafe"}'
route "$near"
is "$(embedded)" "[\"$near\",\"sink drain\"]" 'only a new anchor is embedded'
configure embedding_model other_words
script 'say {"lens": "cafe"}'
route "$near"
like "$(embedded)" 'sink drain' 'a new model embeds them all'

let_the_model_decide() {
  script 'say {"lens": "kitchen"}'
  route "$far"
  is "$(routed) $(got '.score * 100 | round')" 'routed kitchen 50' "$format: below 0.95 the model picks"
  unlike "$(requests .)" 'boardroom' "$format: among the permitted lenses"
  script 'say {"lens": "(none)"}'
  route "$far"
  is "$(routed)" declined "$format: or picks none"
  script 'say {"lens": "boardroom"}'
  route "$far"
  is "$(routed)" declined "$format: a lens that was not offered is not taken"
  unlike "$response" boardroom "$format: nor named"
  script 'status 401'
  route "$far"
  like "$(routed): $(got .reason)" '^declined: .*HTTP 401' "$format: with the model down, the stricter rule says so"
}
on_both_formats let_the_model_decide

add_lens kitchen "$near, $(seq -s ', ' -f 'shelf %g' 70)"
for server in gemini tei; do
  configure embedding_model "$server"
  route "$near"
  is "$(routed) $(got .method)" 'routed kitchen embedding' "the habits of $server are met"
done

for villain in 'status 401' 'raw {"data": []}' endless; do
  echo "$villain" >"$mock/embeddings"
  script 'say {"lens": "(none)"}'
  route "$near"
  like "$(routed): $(got .reason)" '^routed kitchen: .*provider' "embeddings that give \"$villain\" fall back to words"
done

done_testing
