#!/usr/bin/env bash
# Input past a limit gets a clear refusal, and input within it an answer, from a server whose
# processes may have 1 GB each and whose statements may take a minute.
source test/scenario/lib.sh
[[ ${ASAN_OPTIONS:-} ]] || ulimit -v $((1024 * 1024)) # AddressSanitizer reserves terabytes.
new_cluster capped 'shared_buffers = 16MB' 'statement_timeout = 60s' 'jit = off'
PGHOST=$scratch/capped
fresh_database market
sql '\i test/fixtures/market.sql'

# refused NAME STATEMENT REGEX
refused() { like "$(sql_error "$2" | head -c 2000)" "$3" "$1 is refused"; }
with_file() { echo "SELECT dst_apply(project() || jsonb_build_object('semantic/entities/more.yaml', $1,
  'lenses/more/lens.yaml', '{name: more, select: {entities: [more]}}'))"; }

refused 'a 50 MB question' "SELECT dst_ask(repeat('takings ', 6500000))" '54000.*question'
refused 'a 50 MB earlier reading' "SELECT dst_ask('by town', follows => repeat('takings ', 6500000))" 54000
for phrase in 'takings ' 'not ' 'Turku or ' 'by town ' '1 ' '2024 to ' 'per stall ' '(' '"' 'top 3 stalls with '; do
  like "$(sql_error "SELECT dst_ask('takings ' || repeat('$phrase', 3990 / length('$phrase')))" | head -c 200)" \
    '^$|54000' "4,000 bytes of '$phrase' are read or refused"
done

refused 'a project of 30,000 files' "SELECT dst_apply(jsonb_object_agg('semantic/entities/' || n || '.yaml', 'name: a'))
  FROM generate_series(1, 30000) AS n" '20,?000'
refused 'a 5 MB file' "$(with_file "repeat('# padding' || chr(10), 530000)")" '4 MB'
refused 'deep YAML' "$(with_file "'name: ' || repeat('[', 100000)")" 'nest|deep'
refused 'an alias bomb' "$(with_file "'a0: &a0 [x, x]' || (SELECT string_agg(format(E'\na%s: &a%1\$s [*a%s, *a%2\$s]', n, n - 1), '')
  FROM generate_series(1, 28) AS n)")" 'alias|values'
refused 'a tower of metrics' "$(with_file "'{name: more, source: {table: sale}, metrics: [{name: m0, agg: count}' ||
  (SELECT string_agg(format(', {name: m%s, type: derived, expr: \"{m%s} + {m%2\$s}\"}', n, n - 1), '')
   FROM generate_series(1, 100) AS n) || ']}'")" 'nest|aggregates'
refused 'a 20 MB feed state' "SELECT dst_feed_report('till', jsonb_build_object('log', repeat('x', 20000000)))" '54000.*1 MB'

sql "INSERT INTO stall SELECT n, repeat(md5(n::text), 1000), 'Town ' || n FROM generate_series(4, 20000) AS n" ANALYZE
is "$(sql "SELECT count(*) FILTER (WHERE complete OR n_values > 5000) FROM dst_probe() WHERE column_name = 'town'")" 0 \
  'a dictionary stops at its limit, and says so'
like "$(sql 'SET dst.max_rows = 20000' "SELECT dst_ask('list stalls') ->> 'answer'")" '64 MB' \
  'a result of 600 MB is refused'

is "$(sql "SELECT outcome('takings')")" '[[500500]]' 'the server still answers'
unlike "$(grep -aE '^[^ ]+ [^ ]+ [^ ]+ [^ ]+ (ERROR|LOG|FATAL):' "$PGHOST/server.log" | cut -c1-200)" \
  'out of memory|terminated by signal|statement timeout' 'and never ran out of memory or time'

done_testing
