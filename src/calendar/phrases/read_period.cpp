// A whole text as one period.
#include <chrono>
#include <optional>

#include "calendar/phrases/periods.h"
#include "text/word_list.h"

namespace dst::calendar {
namespace {

std::optional<Date> day_between_spaces(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return read_day(text);
}

}  // namespace

std::vector<Period> read_period(std::string_view text, Date today, const Calendar& calendar) {
  constexpr std::size_t longest_period = 200;
  if (text.size() > longest_period) return {};
  if (const std::size_t slash = text.find('/'); slash != std::string_view::npos) {
    const std::optional<Date> first = day_between_spaces(text.substr(0, slash));
    const std::optional<Date> last = day_between_spaces(text.substr(slash + 1));
    if (first && last && first <= last) return {Period{first, *last + std::chrono::days(1)}};
  }
  const std::vector<text::Token> tokens = text::tokenize(text);
  const bool has_lead = !tokens.empty() && text::is_one_of(tokens[0].text, "in on for during over");
  for (const PeriodSpan& span : find_periods(tokens, today, calendar)) {
    if (span.until_now.count() != 0) continue;
    if (span.begin <= (has_lead ? 1 : 0) && span.end == tokens.size()) return span.readings;
  }
  return {};
}

}  // namespace dst::calendar
