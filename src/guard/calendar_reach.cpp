#include "guard/calendar_reach.h"

#include <algorithm>
#include <chrono>

#include "calendar/phrases/periods.h"
#include "lens/grains.h"
#include "query/days.h"
#include "query/fields.h"
#include "query/stop.h"

namespace dst::guard {
namespace {

constexpr std::chrono::weeks longest_bucket(53);

Outcome<Rows> rows_of_query(const lens::Lens& lens, const query::Query& query, calendar::Date today,
                            Database& database) {
  Outcome<sql::Statement> written = sql::write_sql(lens, query, {today});
  if (auto* stop = std::get_if<NonAnswer>(&written)) return std::move(*stop);
  return database.run(lens, std::get<sql::Statement>(written).sql, 1);
}

query::Query ends_of(lens::MemberRef time) {
  const query::Value day{query::Field{time.entity, time.member}};
  return {.figures = {{query::Aggregate{query::Function::minimum, time.entity, day}},
                      {query::Aggregate{query::Function::maximum, time.entity, day}}}};
}

// The days of that time which the Query's own periods let through.
calendar::Period days_asked(const lens::Lens& lens, const query::Query& query,
                            lens::MemberRef time) {
  query::Measure along{.entity = time.entity, .moves = {{.time = {time.entity, time.member}}}};
  const std::vector<query::Measure> measures = leaf_measures(lens, query);
  const auto dated = std::ranges::find(
      measures, time, [&](const query::Measure& measure) { return own_time(lens, measure); });
  if (dated != measures.end()) along.time = time.member;
  std::vector<query::Test> tests = query::conjuncts(query.where);
  std::erase_if(tests, [&](const query::Test& test) {
    return dated == measures.end() && std::ranges::count(fields_read(test), query::Field{}) > 0;
  });
  calendar::Period days = query::hull_of(split_periods(lens, along, tests).periods);
  for (const query::Test& test : tests) {
    const auto* compare = test.as<query::Compare>();
    const auto* field = compare != nullptr ? compare->left.as<query::Field>() : nullptr;
    const auto* date = compare != nullptr ? compare->right.as<query::Constant>() : nullptr;
    const auto start =
        field != nullptr && date != nullptr ? calendar::read_day(date->text) : std::nullopt;
    if (start && compare->op == query::Comparison::equal && is_days(field->grain) &&
        (field->entity || dated != measures.end()) && is_clock(lens, along, *field)) {
      days = overlap(days, {start, *start + longest_bucket});
    }
  }
  return days;
}

bool runs_to_date(const lens::Lens& lens, const query::Query& query) {
  return std::ranges::any_of(leaf_measures(lens, query), [&](const query::Measure& measure) {
    return std::ranges::any_of(measure.moves, [&](const query::Move& move) {
      return lens::tabled_start(lens, move.grain).has_value();
    });
  });
}

}  // namespace

std::optional<NonAnswer> check_calendar_reach(const lens::Lens& lens, const query::Query& query,
                                              const sql::Statement& statement, calendar::Date today,
                                              Database& database) {
  if (statement.tabled_times.empty()) return std::nullopt;
  constexpr std::chrono::days a_day(1);
  const lens::CalendarTable& table = lens.calendar_table.value();
  Outcome<Rows> read = rows_of_query(lens, ends_of({table.entity, table.day}), today, database);
  if (auto* stop = std::get_if<NonAnswer>(&read)) return std::move(*stop);
  const auto first = calendar::read_iso_date(std::get<Rows>(read).rows.at(0).at(0).value_or(""));
  const auto last = calendar::read_iso_date(std::get<Rows>(read).rows.at(0).at(1).value_or(""));
  const NonAnswer short_table{
      Status::declined, "no_data",
      "The calendar of " + query::spoken(lens.entities[table.entity].name) +
          (first && last ? " has only the days " + calendar::describe({first, *last + a_day})
                         : " has no days") +
          ", and this needs others. Extend it, or ask about a period within it."};
  if (!first || !last) return short_table;

  for (const lens::MemberRef time : statement.tabled_times) {
    if (time == lens::MemberRef{table.entity, table.day}) continue;
    const calendar::Period asked = days_asked(lens, query, time);
    const bool ends_outside = today > *last && (!asked.until || *asked.until > *last + a_day);
    if (ends_outside && !time_key(lens, query.keys) && runs_to_date(lens, query))
      return short_table;
    std::vector<calendar::Period> outside{overlap(asked, {.until = first}),
                                          overlap(asked, {.from = *last + a_day})};
    std::erase_if(outside, [](const calendar::Period& period) { return !overlaps(period, {}); });
    if (outside.empty()) continue;
    const query::Test is_outside = query::during_any({time.entity, time.member}, outside);
    const query::Query any{
        .rows = time.entity,
        .distinct = true,
        .keys = {{{query::Field{time.entity, time.member, calendar::Grain::year}}}},
        .where = {is_outside}};
    read = rows_of_query(lens, any, today, database);
    if (auto* stop = std::get_if<NonAnswer>(&read)) return std::move(*stop);
    if (!std::get<Rows>(read).rows.empty()) return short_table;
  }
  return std::nullopt;
}

}  // namespace dst::guard
