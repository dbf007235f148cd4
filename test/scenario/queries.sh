#!/usr/bin/env bash
# The property tests of test/property. SEED, QUERIES and READINGS in the environment give other or
# longer runs.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh

run_property() { "$QUERY_PROPERTY" --gtest_brief=1 --gtest_filter="*$1*" >&2; }

# Text sorts by its bytes, as it does in memory.
fresh_database queries --template=template0 --encoding=UTF8 --locale=C
sql <test/fixtures/workshop.sql >/dev/null

ok 'the SQL of a random Query gives the rows of a naive evaluation' run_property NaiveEvaluation
ok 'a random Query comes back from its JSON' run_property ItsJson
ok 'dst_query serves a random Query' run_property OnRequest
ok 'the sentence of a random Query drops none of its parts' run_property DropsNothing
ok 'a total is the sum of its breakdown' run_property SumOfItsBreakdown
ok 'the reading of a random Query reads back to it' run_property ReadsBack

done_testing
