#!/usr/bin/env bash
# The property test of test/property, on a shop small enough to evaluate naively. At this scale
# the test accounts have orders too, so the customers' population makes a difference.
# shellcheck source=test/scenario/lib.sh
source test/scenario/lib.sh

fresh_database plans
psql -Xq -v scale=0.08 -v today=2025-06-30 -f demo/setup.sql
sql 'DELETE FROM shop.stock_counts WHERE product_id % 5 > 0'

run_property() { "$PLAN_PROPERTY" --gtest_brief=1 --gtest_filter="*$1*" >&2; }

ok 'the SQL of a random Plan gives the rows of a naive evaluation' run_property NaiveEvaluation
ok 'a total is the sum of its breakdown' run_property SumOfItsBreakdown
ok 'the reading of a random Plan resolves to that Plan' run_property ItsReading

done_testing
