#include "lens/calendar_table.h"

#include <algorithm>
#include <chrono>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "base/parse.h"
#include "base/quote.h"
#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "lens/grains.h"
#include "lens/render.h"
#include "text/tokens.h"

namespace dst::lens {
namespace {

constexpr std::size_t most_tabled_periods = 5000;  // A thousand years, with their quarters.

// One row a period: its grain, its start, and the first, the last and the number of its days.
std::string periods_sql(const Lens& lens, const CalendarTable& table) {
  const Entity& entity = lens.entities[table.entity];
  const auto sql_of = [&](MemberId member) {
    return "(" + render(entity.members[member].sql, lens) + ")";
  };
  const std::string day = sql_of(table.day);
  std::string rest = ", min(" + day + "), max(" + day + "), count(DISTINCT " + day + ") FROM " +
                     aliased_table(entity);
  if (entity.population_filter) rest += " WHERE " + render(*entity.population_filter, lens);
  std::vector<std::string> selects;
  for (const auto grain : {calendar::Grain::fiscal_quarter, calendar::Grain::fiscal_year}) {
    if (const std::optional<MemberId> start = tabled_start(lens, grain)) {
      selects.push_back("SELECT " + quote_literal(names_of(grain).key) + "::text, " +
                        sql_of(*start) + rest + " GROUP BY 2");
    }
  }
  return join(selects, " UNION ALL ") + " ORDER BY 2";
}

calendar::Tabled tabled_of(const Rows& rows, calendar::Grain grain) {
  calendar::Tabled tabled{.declared = true};
  std::vector<calendar::Tabled::Run>& runs = tabled.runs;
  std::optional<calendar::Date> taken_until;
  for (const std::vector<Cell>& row : rows.rows) {
    const auto day_in = [&](std::size_t column) {
      return calendar::read_day(row.at(column).value_or(""));
    };
    const std::optional<calendar::Date> start = day_in(1);
    const std::optional<calendar::Date> last = day_in(3);
    if (row.at(0) != names_of(grain).key || !start || !last) continue;
    const calendar::Date until = *last + std::chrono::days(1);
    const bool has_first_day = day_in(2) == start;
    if (has_first_day && !runs.empty() && runs.back().until == *start) runs.back().whole = true;
    // A day that is in two periods spoils both.
    if (!runs.empty() && *start < runs.back().until) runs.pop_back();
    if (has_first_day && taken_until <= start &&
        parse_number<long>(row.at(4).value_or("")) == (until - *start).count()) {
      runs.push_back({*start, until});
    }
    if (has_first_day) taken_until = std::max(taken_until.value_or(until), until);
  }
  return tabled;
}

// A reading gives a tabled period as exact dates, which only the table tells from any others.
bool may_be_tabled(const calendar::Period& period) {
  const auto starts_month = [](calendar::Date day) {
    return day == calendar::start_of(calendar::Unit::month, day);
  };
  return period.from && period.until && *period.until - *period.from > std::chrono::days(1) &&
         !(starts_month(*period.from) && starts_month(*period.until));
}

}  // namespace

bool needs_calendar_table(const Lens& lens, std::string_view words, std::string_view earlier) {
  if (!lens.calendar.tabled_years.declared && !lens.calendar.tabled_quarters.declared) return false;
  // Which words are periods does not depend on the day.
  constexpr calendar::Date some_day = std::chrono::year(2020) / 6 / 15;
  const auto spans_of = [&](std::string_view text) {
    return calendar::find_periods(text::tokenize(text), some_day, lens.calendar);
  };
  return std::ranges::any_of(spans_of(words), &calendar::PeriodSpan::fiscal) ||
         std::ranges::any_of(spans_of(earlier), [](const calendar::PeriodSpan& span) {
           return span.fiscal || std::ranges::any_of(span.readings, may_be_tabled);
         });
}

Outcome<calendar::Calendar> fetch_calendar(Database& database, const Lens& lens) {
  calendar::Calendar calendar = lens.calendar;
  const bool has_quarters = calendar.tabled_quarters.declared;
  const bool has_years = calendar.tabled_years.declared;
  if (!lens.calendar_table || (!has_quarters && !has_years)) return calendar;
  const Outcome<Rows> result =
      database.run(lens, periods_sql(lens, *lens.calendar_table), most_tabled_periods);
  if (const auto* failure = std::get_if<NonAnswer>(&result)) return *failure;
  const Rows& rows = std::get<Rows>(result);
  if (has_quarters) calendar.tabled_quarters = tabled_of(rows, calendar::Grain::fiscal_quarter);
  if (has_years) calendar.tabled_years = tabled_of(rows, calendar::Grain::fiscal_year);
  return calendar;
}

Outcome<calendar::Calendar> calendar_for(Database& database, const Lens& lens,
                                         std::string_view words) {
  if (needs_calendar_table(lens, words)) return fetch_calendar(database, lens);
  return lens.calendar;
}

}  // namespace dst::lens
