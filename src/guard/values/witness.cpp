#include "guard/values/witness.h"

#include <algorithm>
#include <chrono>
#include <utility>
#include <variant>
#include <vector>

#include "query/measures.h"
#include "sql/side/timeline.h"

namespace dst::guard {
namespace {

constexpr std::size_t witness_columns = 2;

// Beside an aggregate that takes every row, one that takes only some would gain groups.
bool shares_one_pass(const lens::Lens& lens, const query::Query& query, const sql::Timeline& time) {
  return std::ranges::all_of(
      query::Measures(lens, query).all(), [&](const query::Measure& measure) {
        return measure.level == query::Measure::Level::none && measure.distinct_on == nullptr &&
               measure.summary == nullptr && measure.conversion == nullptr &&
               !measure.may_follow_spine() && measure.conditions.empty() && measure.tests.empty() &&
               measure.moves.empty() && !measure.kept &&
               (query.keys.empty() || measure.filters.empty()) &&
               sql::own_timelines(lens, measure) == std::vector{time};
      });
}

}  // namespace

std::optional<std::string> witnessed_sql(const lens::Lens& lens, const query::Query& query,
                                         const sql::Setting& setting,
                                         const sql::Statement& statement) {
  if (statement.time_fields.size() != 1 || query.figures.empty()) return std::nullopt;
  const auto [entity, time] = statement.time_fields.front();
  const lens::Member& member = lens.member({entity, time});
  if (member.indexed || !member.timezone.empty() || lens.entities[entity].time != time ||
      !shares_one_pass(lens, query, {entity, entity, time})) {
    return std::nullopt;
  }
  query::Query witnessed = query;
  for (const query::Function end : {query::Function::minimum, query::Function::maximum}) {
    witnessed.figures.push_back(
        {query::Aggregate{end, entity, query::Value{query::Field{entity, time}}}});
  }
  Outcome<sql::Statement> written = sql::write_sql(lens, witnessed, setting);
  auto* wider = std::get_if<sql::Statement>(&written);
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
