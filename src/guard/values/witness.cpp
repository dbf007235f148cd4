#include "guard/values/witness.h"

#include <algorithm>
#include <chrono>
#include <utility>
#include <variant>
#include <vector>

#include "plan/context.h"
#include "plan/measures.h"
#include "plan/timeline.h"

namespace dst::guard {
namespace {

constexpr std::size_t witness_columns = 2;

// Beside an aggregate that takes every row, one that takes only some would gain groups.
bool shares_one_pass(const lens::Lens& lens, const plan::Plan& plan) {
  const plan::Measures measures = plan::expand(plan::Context(lens), plan.measures);
  return std::ranges::all_of(measures.aggregates, [&](const plan::Aggregate& aggregate) {
    return !aggregate.level && aggregate.distinct_on == nullptr &&
           (plan.groups.empty() || aggregate.filters.empty());
  });
}

}  // namespace

std::optional<std::string> witnessed_sql(const lens::Lens& lens, const plan::Plan& plan,
                                         const plan::Statement& statement) {
  if (statement.time_fields.size() != 1 || plan.measures.empty() || plan.rollup ||
      plan.derived.kind != plan::Derived::Kind::none) {
    return std::nullopt;
  }
  const lens::EntityId entity = statement.time_fields.front().entity.value();
  const lens::MemberId time = statement.time_fields.front().member.value();
  const lens::Member& member = lens.entities[entity].members[time];
  if (member.indexed || !member.timezone.empty() || lens.entities[entity].time != time ||
      plan::own_timelines(lens, plan) != std::vector{plan::Timeline{entity, entity, time}} ||
      !shares_one_pass(lens, plan)) {
    return std::nullopt;
  }
  plan::Plan witnessed = plan;
  witnessed.measures.push_back({plan::Measure::Kind::minimum, entity, time});
  witnessed.measures.push_back({plan::Measure::Kind::maximum, entity, time});
  Outcome<plan::Statement> written = plan::write_sql(lens, witnessed);
  auto* wider = std::get_if<plan::Statement>(&written);
  if (wider == nullptr || wider->columns.size() != statement.columns.size() + witness_columns) {
    return std::nullopt;
  }
  return std::move(wider->sql);
}

calendar::Period take_witnessed_days(Rows& result) {
  const std::size_t kept = result.columns.size() - witness_columns;
  calendar::Period seen;
  for (std::vector<Cell>& row : result.rows) {
    const auto first = calendar::read_iso_date(row[kept].value_or(""));
    const auto last = calendar::read_iso_date(row[kept + 1].value_or(""));
    if (first && last) {
      seen = {std::min(*first, seen.from.value_or(*first)),
              std::max(*last + std::chrono::days(1), seen.until.value_or(*last))};
    }
    row.resize(kept);
  }
  result.columns.resize(kept);
  return seen;
}

}  // namespace dst::guard
