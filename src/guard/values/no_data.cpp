#include "guard/values/no_data.h"

#include <algorithm>
#include <variant>

#include "base/database.h"
#include "base/strings.h"
#include "calendar/calendar.h"
#include "calendar/phrases/periods.h"
#include "plan/side_queries.h"
#include "text/words.h"

namespace dst::guard {
namespace {

constexpr std::chrono::days one_day(1);

NonAnswer no_data(std::string message) {
  return {.status = Status::declined, .reason = "no_data", .message = std::move(message)};
}

// Empty if the read fails.
std::vector<Cell> one_row(ValueProbe& probe, const std::string& sql) {
  Outcome<Rows> result = probe.database().run(probe.lens(), sql, 1);
  Rows* rows = std::get_if<Rows>(&result);
  return rows == nullptr || rows->rows.empty() ? std::vector<Cell>() : std::move(rows->rows[0]);
}

bool is_false(ValueProbe& probe, const std::string& sql) {
  const std::vector<Cell> row = one_row(probe, sql);
  return !row.empty() && row[0] == "false";
}

std::string entity_words(const lens::Lens& lens, lens::EntityId entity) {
  return text::singular(text::name_words(lens.entities[entity].name));
}

std::string member_words(const lens::Lens& lens, MemberRef column) {
  return text::name_words(lens.entities[column.entity].members[column.member].name);
}

// "order data", or "order data by ship date" for a time that is not the entity's own.
std::string data_words(const lens::Lens& lens, MemberRef time) {
  const bool is_own = lens.entities[time.entity].time == time.member;
  return entity_words(lens, time.entity) + " data" +
         (is_own ? "" : " by " + member_words(lens, time));
}

std::string describe_periods(const std::vector<calendar::Period>& periods) {
  std::vector<std::string> described;
  described.reserve(periods.size());
  for (const calendar::Period& period : periods) described.push_back(calendar::describe(period));
  return join_list(std::move(described), "or");
}

}  // namespace

std::optional<NonAnswer> empty_entity(ValueProbe& probe, lens::EntityId entity) {
  if (!is_false(probe, plan::any_row_sql(probe.lens(), entity))) return std::nullopt;
  return no_data("There is no " + entity_words(probe.lens(), entity) +
                 " data at all, or none that you may see, so there is no figure to give. Ask again "
                 "once it is loaded.");
}

std::optional<NonAnswer> empty_measure(ValueProbe& probe, const plan::Measure& measure) {
  const lens::Lens& lens = probe.lens();
  if (!is_false(probe, plan::any_value_sql(lens, measure))) return std::nullopt;
  if (std::optional<NonAnswer> no_rows = empty_entity(probe, measure.entity)) return no_rows;
  const std::string name =
      measure.kind == plan::Measure::Kind::metric
          ? text::name_words(lens.entities[measure.entity].metrics[measure.index].name)
          : member_words(lens, {measure.entity, measure.index});
  return no_data("There is " + entity_words(lens, measure.entity) +
                 " data, but no row of it has a value for " + name +
                 ", so the figure is unknown, not zero. Ask again once it is loaded.");
}

const TimeCoverage::Extent& TimeCoverage::extent(MemberRef time) {
  const auto [entry, is_new] = extents_.try_emplace(time);
  if (!is_new) return entry->second;
  const std::vector<Cell> row =
      one_row(probe_, plan::time_range_sql(probe_.lens(), time.entity, time.member));
  if (row.size() == 2) {
    entry->second = {true, row[0].has_value(), calendar::read_iso_date(row[0].value_or("")),
                     calendar::read_iso_date(row[1].value_or(""))};
  }
  return entry->second;
}

bool TimeCoverage::knows(const Window& window) const {
  return std::ranges::all_of(window.times, [&](MemberRef time) {
    return extents_.contains(time) && extents_.at(time).known;
  });
}

bool TimeCoverage::saw_rows(lens::EntityId entity) const {
  return std::ranges::any_of(extents_, [&](const auto& entry) {
    return entry.first.entity == entity && entry.second.has_values;
  });
}

std::optional<NonAnswer> TimeCoverage::outside(const Window& window) {
  const lens::Lens& lens = probe_.lens();
  std::vector<std::string> covered;
  for (const MemberRef time : window.times) {
    const Extent& data = extent(time);
    const auto overlaps = [&](const calendar::Period& period) {
      return !(period.until && data.first && period.until <= data.first) &&
             !(period.from && data.last && period.from > data.last);
    };
    if (!data.known || (data.has_values && std::ranges::any_of(window.periods, overlaps))) {
      return std::nullopt;
    }
    if (data.has_values) {
      const calendar::Period range{data.first,
                                   data.last ? std::optional(*data.last + one_day) : std::nullopt};
      covered.push_back(data_words(lens, time) + " only " + calendar::describe(range));
    }
  }
  const std::string lacking = "There is no data " + describe_periods(window.periods) + ". ";
  if (!covered.empty()) {
    return no_data(lacking + "There is " + join_list(covered, "and") +
                   "; ask about a period within that.");
  }
  const MemberRef time = window.times.front();
  if (std::optional<NonAnswer> no_rows = empty_entity(probe_, time.entity)) return no_rows;
  return no_data(lacking + "No " + entity_words(lens, time.entity) + " has a value for " +
                 member_words(lens, time) + "; ask without a period.");
}

std::vector<std::string> TimeCoverage::edges_within(const Window& window, calendar::Date today) {
  const lens::Lens& lens = probe_.lens();
  std::vector<std::string> notes;
  for (const MemberRef time : window.times) {
    const bool is_cheap = lens.entities[time.entity].members[time.member].indexed;
    if (!is_cheap && !extents_.contains(time)) continue;
    const Extent& data = extent(time);
    for (const calendar::Period& period : window.periods) {
      if (data.first && period.from && period.from < data.first) {
        notes.push_back("The " + data_words(lens, time) + " starts on " +
                        calendar::iso_date(*data.first) + ".");
      }
      // An open period lacks data only if that stops before yesterday.
      if (data.last && *data.last + one_day < period.until.value_or(today)) {
        notes.push_back("The " + data_words(lens, time) + " ends on " +
                        calendar::iso_date(*data.last) + ".");
      }
    }
  }
  return notes;
}

}  // namespace dst::guard
