#include "calendar/phrases/date_pattern.h"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "text/numbers.h"
#include "text/unicode.h"
#include "text/word_list.h"

namespace dst::calendar {
namespace {

struct SlotName {
  std::string_view name;
  Slot slot;
  std::optional<int> DateParts::*part;
};

constexpr SlotName slot_names[] = {
    {"<year>", Slot::year, &DateParts::year},
    {"<yyyy>", Slot::yyyy, &DateParts::year},
    {"<yy>", Slot::yy, &DateParts::year},
    {"<decade>", Slot::decade, &DateParts::year},
    {"<half>", Slot::half, &DateParts::half},
    {"<nth_half>", Slot::nth_half, &DateParts::half},
    {"<quarter>", Slot::quarter, &DateParts::quarter},
    {"<nth_quarter>", Slot::nth_quarter, &DateParts::quarter},
    {"<year_prefix>", Slot::year_prefix, &DateParts::year},
    {"<quarter_suffix>", Slot::quarter_suffix, &DateParts::quarter},
    {"<month>", Slot::month, &DateParts::month},
    {"<mm>", Slot::mm, &DateParts::month},
    {"<day>", Slot::day, &DateParts::day},
    {"<dd>", Slot::dd, &DateParts::day},
    {"<weekday>", Slot::weekday, &DateParts::weekday},
    {"<count>", Slot::count, &DateParts::count},
    {"<unit>", Slot::unit, &DateParts::unit_index},
    {"<units>", Slot::units, &DateParts::unit_index},
    {"<to_date>", Slot::to_date, &DateParts::unit_index},
    {"<which>", Slot::which, &DateParts::which},
};

constexpr std::string_view months[] = {"january jan", "february feb", "march mar",
                                       "april apr",   "may",          "june jun",
                                       "july jul",    "august aug",   "september sep sept",
                                       "october oct", "november nov", "december dec"};
constexpr std::string_view weekdays[] = {"monday", "tuesday",  "wednesday", "thursday",
                                         "friday", "saturday", "sunday"};
constexpr std::string_view quarters[] = {"q1 1q", "q2 2q", "q3 3q", "q4 4q"};
constexpr std::string_view halves[] = {"h1", "h2"};
constexpr std::string_view directions[] = {"last previous prior preceding", "this current", "next"};
// In the order of Unit. "half" alone names no length of time.
constexpr std::string_view unit_names[] = {"day", "week", "month", "quarter qtr", "", "year yr"};
constexpr std::string_view to_date_names[] = {"", "wtd", "mtd", "qtd", "", "ytd"};

std::optional<int> index_of(std::string_view word, std::span<const std::string_view> lists) {
  for (std::size_t index = 0; index < lists.size(); ++index) {
    if (text::is_one_of(word, lists[index])) return static_cast<int>(index);
  }
  return std::nullopt;
}

std::vector<std::string_view> pieces(std::string_view text, char separator) {
  std::vector<std::string_view> found;
  while (!text.empty()) {
    found.push_back(text.substr(0, text.find(separator)));
    text.remove_prefix(std::min(text.size(), found.back().size() + 1));
  }
  return found;
}

DatePattern::Element parse_element(std::string_view source) {
  DatePattern::Element element;
  element.optional = source.ends_with('?');
  if (element.optional) source.remove_suffix(1);
  element.touching = source.starts_with('~');
  if (element.touching) source.remove_prefix(1);
  if (!source.starts_with('<')) {
    element.words = pieces(source, '|');
    return element;
  }
  const auto* named = std::ranges::find(slot_names, source, &SlotName::name);
  if (named == std::end(slot_names)) throw std::logic_error("unknown slot in a date pattern");
  element.slot = named->slot;
  element.part = named->part;
  return element;
}

bool is_likely_year(int number) { return number >= 1900 && number <= 2100; }

}  // namespace

DatePattern::DatePattern(const char* source) {
  for (const std::string_view element : pieces(source, ' ')) {
    elements_.push_back(parse_element(element));
  }
}

DateText::DateText(std::span<const text::Token> tokens, Date today, const Calendar& calendar)
    : tokens_(tokens), this_year_(year_of(today)), fillings_(tokens.size()) {
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (word(at).empty()) continue;
    if (text::is_digit(word(at)[0])) read_digits(at);
    read_names(at);
    read_abbreviation(at, calendar);
  }
  read_numbers();
  for (std::size_t at = 0; at < tokens.size(); ++at) read_qualifier(at, calendar);
  for (std::size_t at = 0; at < tokens.size(); ++at) read_qualified_year(at, calendar);
}

std::string_view DateText::word(std::size_t at) const {
  if (at >= tokens_.size() || tokens_[at].kind == text::Token::Kind::quoted) return {};
  return tokens_[at].text;
}

void DateText::read_digits(std::size_t at) {
  const std::string_view digits = word(at).substr(0, word(at).find_first_not_of("0123456789"));
  const std::string_view suffix = word(at).substr(digits.size());
  if (digits.size() > 4) return;
  const int number = std::stoi(std::string(digits));
  const auto add = [&](Slot slot, int value) { fillings_[at].push_back({slot, value, at + 1}); };

  // "1900s" is as often a century, and "20s" an age.
  if (suffix == "s" && number % 10 == 0 && number > 1900 && number < 2100)
    add(Slot::decade, number);
  if (suffix == "s" && number % 10 == 0 && number >= 50 && number < 100 && word(at - 1) == "the") {
    add(Slot::decade, 1900 + number);
  }
  if (const auto quarter = index_of(suffix, quarters); quarter && is_likely_year(number)) {
    fillings_[at].push_back({Slot::year_prefix, number, at});
    add(Slot::quarter_suffix, *quarter + 1);
  }
  if (!suffix.empty()) return;

  if (digits.size() == 4) add(Slot::yyyy, number);
  if (is_likely_year(number)) add(Slot::year, number);
  if (digits.size() <= 2) {
    add(Slot::mm, number);
    add(Slot::dd, number);
  }
  if (const auto year = digits.size() == 2 ? year_in(digits) : std::nullopt) {
    add(Slot::yy, *year);
    if (word(at - 1) == "'") fillings_[at - 1].push_back({Slot::year, *year, at + 1});
  }
}

void DateText::read_names(std::size_t at) {
  const std::string_view name = word(at);
  const auto add = [&](Slot slot, std::optional<int> index, int first) {
    if (index) fillings_[at].push_back({slot, first + *index, at + 1});
  };
  const bool asks_leave = name == "may" && at == 0 && text::is_one_of(word(1), "i we");
  if (!asks_leave) add(Slot::month, index_of(name, months), 1);
  add(Slot::weekday, index_of(name, weekdays), 0);
  add(Slot::quarter, index_of(name, quarters), 1);
  add(Slot::half, index_of(name, halves), 1);
  add(Slot::unit, index_of(name, unit_names), 0);
  add(Slot::to_date, index_of(name, to_date_names), 0);
  add(Slot::units,
      index_of(name.substr(0, name.size() - (name.ends_with('s') ? 1 : 0)), unit_names), 0);

  const std::optional<int> direction = index_of(name, directions);
  add(Slot::which, direction, -1);
  if (direction && word(at + 1) == "year") {
    fillings_[at].push_back(
        {Slot::year, this_year_ + *direction - 1, at + 2, Basis::bare, YearKind::from_now});
  }
}

void DateText::read_numbers() {
  for (const text::NumberSpan& number : text::find_numbers(tokens_)) {
    if (!text::all_digits(number.value) || number.value.size() > 4 || number.percent ||
        !number.currency.empty()) {
      continue;
    }
    const int value = std::stoi(number.value);
    const auto add = [&](Slot slot) {
      fillings_[number.begin].push_back({slot, value, number.end});
    };
    if (!number.ordinal) add(Slot::count);
    if (number.ordinal && value <= 2) add(Slot::nth_half);
    if (number.ordinal && value <= 4) add(Slot::nth_quarter);
    // "top 5 March orders" names no day.
    const bool is_limit =
        text::is_one_of(word(number.begin - 1), "top bottom first last best worst");
    if (value < 100 && (number.ordinal || text::all_digits(word(number.begin))) && !is_limit) {
      add(Slot::day);
    }
  }
}

bool DateText::touches_both_sides(std::size_t at) const {
  return at > 0 && at + 1 < tokens_.size() && tokens_[at - 1].end == tokens_[at].begin &&
         tokens_[at].end == tokens_[at + 1].begin;
}

void DateText::match(std::span<const DatePattern::Element> elements, std::size_t at,
                     const DateParts& parts, std::vector<Match>& found) const {
  if (elements.empty()) return found.push_back({at, parts});
  const DatePattern::Element& element = elements.front();
  const auto rest = elements.subspan(1);
  if (element.optional) match(rest, at, parts, found);
  if (at >= tokens_.size()) return;

  if (!element.slot) {
    if (std::ranges::find(element.words, word(at)) != element.words.end() &&
        (!element.touching || touches_both_sides(at))) {
      match(rest, at + 1, parts, found);
    }
    return;
  }
  for (const Filling& filling : fillings_[at]) {
    if (filling.slot != element.slot) continue;
    DateParts filled = parts;
    filled.*element.part = filling.value;
    if (filling.basis != Basis::bare) filled.basis = filling.basis;
    if (element.part == &DateParts::year) {
      filled.year_kind = filling.year_kind;
      filled.year_at = at;
    }
    match(rest, filling.end, filled, found);
  }
}

std::vector<DateText::Match> DateText::matches(const DatePattern& pattern, std::size_t at) const {
  std::vector<Match> found;
  match(pattern.elements(), at, {}, found);
  return found;
}

// "March 15" is a day unless "in" leads to it, and so is whatever follows "on".
std::optional<int> DateText::short_year(std::size_t begin, std::size_t end) const {
  constexpr int recent_years = 5;
  static const DatePattern month_and_year = "<month> .|-? <yy>";
  if (word(begin - 1) == "on") return std::nullopt;
  for (const Match& found : matches(month_and_year, begin)) {
    if (found.end != end || found.parts.year > this_year_ + 1) continue;
    const bool is_short = word(begin).size() == 3 || word(begin) == "sept";
    if (text::is_one_of(word(begin - 1), "in during") ||
        (is_short && found.parts.year >= this_year_ - recent_years))
      return found.parts.year;
  }
  return std::nullopt;
}

}  // namespace dst::calendar
