#include "table/bounds.h"

#include <algorithm>

#include "query/fields.h"

namespace dst::table {
namespace {

using calendar::Grain;

// The first start of a bucket that is not before the moment.
calendar::Date next_start(Grain grain, Moment moment) {
  const calendar::Date day = std::chrono::ceil<std::chrono::days>(moment);
  const calendar::Period bucket = calendar::Calendar().around(std::max(grain, Grain::day), day);
  return bucket.from == day ? day : bucket.until.value();
}

}  // namespace

std::optional<Bound> bound_of(Grain grain, query::Comparison op, Moment moment) {
  using enum query::Comparison;
  if (moment < calendar::make_date(2, 1, 1) || moment >= calendar::make_date(9998, 1, 1))
    return std::nullopt;
  const Moment after = moment + std::chrono::microseconds(1);
  Bound bound{.is_exact = true};
  if (op != less && op != at_most) {
    const Moment from = op == greater ? after : moment;
    const calendar::Date day = std::chrono::floor<std::chrono::days>(from);
    bound.days.from = grain == Grain::none ? day : next_start(grain, from);
    bound.is_exact &= grain != Grain::none || day == from;
  }
  if (op != greater && op != at_least) {
    const Moment until = op == less ? moment : after;
    bound.days.until = next_start(grain, until);
    bound.is_exact &= grain != Grain::none || bound.days.until == until;
  }
  return bound;
}

std::optional<Grain> cut_twice(Grain inner, Grain outer) {
  const bool cuts_across =
      (inner == Grain::week || outer == Grain::week) && std::max(inner, outer) > Grain::week;
  return cuts_across ? std::nullopt : std::optional(std::max(inner, outer));
}

query::Test all_together(const std::vector<query::Test>& tests) {
  std::vector<query::Test> all;
  for (query::Test& test : query::conjuncts(tests)) {
    const auto* during = test.as<query::During>();
    const auto same = std::ranges::find_if(all, [&](const query::Test& other) {
      const auto* earlier = other.as<query::During>();
      return during != nullptr && earlier != nullptr && earlier->time == during->time;
    });
    query::Test& kept = same != all.end() ? *same : all.emplace_back(test);
    if (during == nullptr) continue;
    calendar::Period& period = std::get<query::During>(kept.node).period;
    period = overlap(period, during->period);
    if (!overlaps(period, {})) return {query::Any{}};
  }
  if (all.size() == 1) return std::move(all.front());
  return {query::Together{std::move(all)}};
}

}  // namespace dst::table
