// Which keys and tests of a measure go to the spine.
#include <algorithm>
#include <array>

#include "query/days.h"
#include "query/named_fields.h"
#include "sql/figures/spine.h"
#include "sql/rows/conditions.h"

namespace dst::sql {
namespace {

// Of a group in which every key but the time is NULL.
bool holds_of_nulls(const Test& test) {
  if (const auto* negation = test.as<Not>()) return !holds_of_nulls(*negation->test);
  if (const auto* any = test.as<Any>()) return std::ranges::any_of(any->tests, holds_of_nulls);
  if (const auto* all = test.as<All>()) return std::ranges::all_of(all->tests, holds_of_nulls);
  return test.as<Missing>() != nullptr;
}

bool keeps_empty_buckets(const Query& query, const std::vector<Test>& tests) {
  const auto is_key = [&](const Field& field) {
    return std::ranges::count(query.keys, Value{field}, &Key::value) > 0;
  };
  return std::ranges::all_of(
      tests, [&](const Test& test) { return !reads_only(test, is_key) || holds_of_nulls(test); });
}

// No bucket of the grain is longer.
std::chrono::days longest(Grain grain) {
  constexpr std::array days{1, 7, 31, 92};
  if (grain > Grain::quarter) return std::chrono::days(371);
  const auto index = static_cast<std::size_t>(std::max(grain, Grain::day));
  return std::chrono::days(days.at(index - static_cast<std::size_t>(Grain::day)));
}

// Constant bounds around all the rows that the period's buckets can read, for an index to use.
calendar::Period reach_of(calendar::Period asked, const Measure& measure, Grain coarsest) {
  if (asked.until) *asked.until += longest(coarsest);
  if (asked.from) *asked.from -= longest(coarsest);
  for (const lens::Metric* move : measure.spine_moves) {
    const Grain grain = move->stride ? move->stride->grain : move->to_date;
    if (grain == Grain::none || grain > Grain::year) asked.from.reset();
    if (asked.from) *asked.from -= longest(grain) * (move->stride ? move->stride->count : 1);
  }
  if (asked.from && calendar::year_of(*asked.from) < 1) asked.from.reset();
  if (asked.until && calendar::year_of(*asked.until) > 9999) asked.until.reset();
  return asked;
}

}  // namespace

bool follows_spine(const Context& context, const Query& query, const Measure& measure) {
  // A trend or a ranking says by itself which buckets it has.
  const bool joins = measure.joins_spine && measure.moves.empty() && !is_held(measure) &&
                     query.fill == Fill::none && !query.top && context.depth == 0;
  return (joins || !measure.spine_moves.empty()) &&
         !time_keys_of(context.lens, query, measure).empty();
}

void set_spine(Context& context, const Query& query, Source& source) {
  const lens::Lens& lens = context.lens;
  Block& block = source.block;
  const Measure& measure = block.first();
  if (is_held(measure) ||
      std::ssize(measure.moves) > std::ranges::count_if(measure.spine_moves, has_plain_move)) {
    cannot_express(spoken(measure.name) +
                   " is worked out along the time spine, and cannot be moved in time again");
  }
  OnSpine& spine = source.spine.emplace();
  spine.keys = time_keys_of(lens, query, measure);
  spine.tests.resize(measure.spine_moves.size() + 1);
  spine.ends_today =
      query.fill != Fill::none || query.top || !query.having.empty() || context.depth > 0;
  std::erase_if(block.indexes,
                [&](std::size_t key) { return std::ranges::count(spine.keys, key) > 0; });

  const auto is_time = [&](const Field& field) { return is_clock(lens, measure, field); };
  const auto place = [&](const Test& test, std::size_t depth) {
    if (reads_only(test, is_time)) return spine.tests[depth].push_back(test);
    if (!measure.spine_moves.empty() && std::ranges::any_of(fields_read(test), is_time)) {
      cannot_express("a condition on the time of " + spoken(measure.name) + " must stand alone");
    }
    block.tests.push_back(test);
  };
  std::vector<Test> asked = std::exchange(block.tests, {});
  asked.insert(asked.end(), measure.tests.begin(), measure.tests.end());
  for (const Test& test : asked) {
    const auto* all = test.as<All>();
    for (const Test& part : all != nullptr ? all->tests : std::vector{test}) place(part, 0);
  }
  spine.keeps_empty_buckets = keeps_empty_buckets(query, block.tests);
  const calendar::Period period =
      hull_of(split_periods(lens, measure, spine.tests.front()).periods);
  for (const auto& [condition, depth] : measure.conditions) {
    place(stated_test(lens, *condition, measure.entity), depth);
  }
  if (measure.spine_moves.empty() || period == calendar::Period{}) return;
  Grain coarsest = lens.member(clock_of(lens, measure)).grain;
  for (const std::size_t key : spine.keys) {
    coarsest = std::max(coarsest, query.keys[key].value.as<Field>()->grain);
  }
  block.tests.push_back({During{{}, reach_of(period, measure, coarsest)}});
}

}  // namespace dst::sql
