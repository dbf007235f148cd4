#include "certified/validate.h"

#include <algorithm>
#include <variant>

#include "calendar/phrases/periods.h"
#include "certified/normal_form.h"
#include "certified/pattern.h"
#include "certified/slots.h"
#include "guard/scope/scope.h"
#include "read/resolver.h"
#include "text/tokens.h"
#include "text/words.h"

namespace dst::certified {
namespace {

constexpr std::string_view clock_readers[] = {"current_date", "current_timestamp", "localtimestamp",
                                              "now()",        "_timestamp()",      "'today'"};

// These checks come out the same on every day.
constexpr calendar::Date any_day = std::chrono::year(2020) / 6 / 15;

bool reads_clock(const std::string& sql) {
  const std::string folded = text::fold(sql);
  return std::ranges::any_of(
      clock_readers, [&](std::string_view call) { return folded.find(call) != std::string::npos; });
}

// As in 2024, '2024-03-01', 202403 and 20240301.
bool holds_a_year(std::string_view sql) {
  constexpr std::string_view digits = "0123456789";
  for (std::size_t at = sql.find_first_of(digits); at != std::string_view::npos;) {
    const std::size_t end = sql.find_first_not_of(digits, at);
    const std::string_view number = sql.substr(at, end - at);
    const bool fits = number.size() == 4 || number.size() == 6 || number.size() == 8;
    if (fits && number.starts_with("20")) return true;
    at = sql.find_first_of(digits, end);
  }
  return false;
}

// The reason's first sentence ends the message, and any more is the hint.
Error unfit_sql(std::string_view reason) {
  constexpr std::string_view failed = "The query failed: ";
  if (reason.starts_with(failed)) reason.remove_prefix(failed.size());
  const std::size_t stop = reason.find(". ");
  std::string clause(reason.substr(0, stop));
  if (clause.ends_with('.')) clause.pop_back();
  if (clause.starts_with("The ")) clause[0] = 't';
  return {
      sqlstate::invalid_parameter, "cannot certify this SQL: " + clause,
      stop != std::string_view::npos
          ? std::string(reason.substr(stop + 2))
          : "Certified SQL is one SELECT that reads only the lens's tables and visible columns."};
}

}  // namespace

std::optional<Error> check_question(const lens::CertifiedAnswer& entry) {
  if (entry.question.size() > read::max_question_bytes) {
    return Error(sqlstate::limit_exceeded, "certified question is too long",
                 "Put it in at most " + std::to_string(read::max_question_bytes) + " bytes.");
  }
  if (normal_form(entry.question).empty()) {
    return Error(sqlstate::invalid_parameter, "certified question has no words");
  }
  return std::nullopt;
}

std::optional<Error> check_sql(const lens::CertifiedAnswer& entry, const lens::Lens& lens,
                               Database& database) {
  const std::optional<Bindings> bindings = sample_bindings(entry);
  if (!bindings) {
    return Error(sqlstate::invalid_parameter, "sample binding does not fit the template's slots",
                 "Write a date_range as 2024, 2024-Q3, 2024-07 or 2024-07-01/2024-07-15, a date as "
                 "2024-07-01, and an enum as one of its values.");
  }
  const auto inspected = database.inspect(lens, fill_sql(entry.sql, *bindings));
  if (const auto* failure = std::get_if<NonAnswer>(&inspected)) {
    return unfit_sql(failure->message);
  }
  const guard::Inspection& inspection = *std::get<0>(inspected);
  if (const auto refusal = guard::check_scope(lens, inspection, guard::Author::certifier)) {
    return unfit_sql(refusal->message);
  }
  return std::nullopt;
}

std::optional<std::string> sample_question(const lens::CertifiedAnswer& entry,
                                           const lens::Lens& lens) {
  const std::optional<Bindings> bindings = sample_bindings(entry);
  if (!bindings) return std::nullopt;
  std::string question = fill_question(entry.question, *bindings);
  if (!entry.slots.empty() && !fit(entry, question, {lens, any_day})) return std::nullopt;
  return question;
}

std::optional<Error> check_askable(const lens::CertifiedAnswer& entry, const lens::Lens& lens) {
  if (sample_question(entry, lens)) return std::nullopt;
  return Error(sqlstate::invalid_parameter, "no question can fill the template's slots",
               "Put every slot in the question, each as a word of its own.");
}

bool goes_stale(const lens::CertifiedAnswer& entry) {
  // "Last fiscal year" moves, whatever the fiscal year is.
  const calendar::Calendar any_calendar{.declares_fiscal_year = true};
  return !reads_clock(entry.sql) &&
         with_exact_dates(entry.question, any_day, any_calendar) != entry.question;
}

// SQL that does neither may read a view that follows the calendar.
bool is_for_another_period(const Answer& answer, calendar::Date today,
                           const calendar::Calendar& calendar) {
  const lens::CertifiedAnswer& entry = answer.entry;
  std::optional<calendar::Date> day;
  if (reads_clock(entry.sql)) {
    day = answer.real_today;
  } else if (holds_a_year(entry.sql)) {
    day = answer.certified_on;
  }
  if (!day || *day == today) return false;
  // A fiscal period that the calendar table does not cover cannot be shown to be the same.
  const auto is_uncovered = [](const calendar::PeriodSpan& span) {
    return span.fiscal && span.readings.empty();
  };
  return std::ranges::any_of(
             calendar::find_periods(text::tokenize(entry.question), today, calendar),
             is_uncovered) ||
         with_exact_dates(entry.question, *day, calendar) !=
             with_exact_dates(entry.question, today, calendar);
}

}  // namespace dst::certified
