// The operand of "during".
#include <string>
#include <variant>

#include "base/strings.h"
#include "calendar/phrases/periods.h"
#include "query/forms/names/lookup.h"
#include "query/forms/names/notation.h"

namespace dst::query {
namespace {

constexpr const char* period_example =
    R"(a period, such as "2024-01-01/2024-06-30" or "last month")";

// Words that only some lens could read are that lens's want, and no fault of the request's shape.
bool is_period_in_some_lens(const std::string& words, calendar::Date today) {
  const calendar::Calendar fiscal{.fiscal_year_starts = 2, .declares_fiscal_year = true};
  return !calendar::read_period(words, today, fiscal).empty();
}

}  // namespace

std::vector<calendar::Period> Lookup::periods_in_words(const Json& at) {
  if (!present_) {
    doubts.decline(at, "a period in words needs today's date.");
    return {};
  }
  const bool is_tabled = lens::needs_calendar_table(lens, at.text);
  if (is_tabled && !tabled_calendar_) {
    tabled_calendar_ = present_->calendars.calendar_for(lens, at.text, "");
  }
  if (const auto* failure = is_tabled ? std::get_if<NonAnswer>(&*tabled_calendar_) : nullptr) {
    doubts.refuse(*failure);
    return {};
  }
  std::vector<calendar::Period> readings = calendar::read_period(
      at.text, present_->today,
      is_tabled ? std::get<calendar::Calendar>(*tabled_calendar_) : lens.calendar);
  if (!readings.empty()) return readings;
  if (!is_period_in_some_lens(at.text, present_->today)) at.expected(period_example);
  doubts.decline(at, (is_tabled ? "the calendar table of lens " : "the calendar of lens ") +
                         in_quotes(lens.name) + " has no period " + as_typed(at.text) +
                         ". Give its first and last day.");
  return {};
}

calendar::Period Lookup::period(const Json& at, bool may_be_empty) {
  if (!at.is(Json::Kind::string) || at.text.empty()) at.expected(period_example);
  if (const auto days = exact_days(at.name())) {
    if (!may_be_empty && days->from && days->until && *days->from >= *days->until) {
      at.fail("the period ends before it starts");
    }
    return *days;
  }
  const std::vector<calendar::Period> readings = periods_in_words(at);
  Words spellings;
  for (const calendar::Period& reading : readings) spellings.push_back(spell_days(reading));
  if (readings.size() > 1) ask_between(at, at.text, spellings);
  return readings.empty() ? calendar::Period() : readings.front();
}

}  // namespace dst::query
