// The words that say which calendar is meant: "fiscal quarter", "FY25", "calendar Q1".
#include <algorithm>
#include <string>

#include "calendar/phrases/date_pattern.h"
#include "text/unicode.h"
#include "text/word_list.h"
#include "text/words.h"

namespace dst::calendar {
namespace {

bool says_fiscal(std::string_view word) { return text::is_one_of(word, "fiscal financial"); }

// The 3 of "q3".
std::optional<int> quarter_in(std::string_view word) {
  const bool is_quarter = word.size() == 2 && word[0] == 'q' && word[1] >= '1' && word[1] <= '4';
  return is_quarter ? std::optional(word[1] - '0') : std::nullopt;
}

}  // namespace

std::optional<int> DateText::year_in(std::string_view digits) const {
  if ((digits.size() != 2 && digits.size() != 4) || !text::all_digits(digits)) return std::nullopt;
  const int number = std::stoi(std::string(digits));
  if (digits.size() == 2) return 2000 + number > this_year_ + 20 ? 1900 + number : 2000 + number;
  return number >= 1900 && number <= 2100 ? std::optional(number) : std::nullopt;
}

// "fiscal" or "calendar" joins the word after it.
void DateText::read_qualifier(std::size_t at, const Calendar& calendar) {
  const Basis basis = says_fiscal(word(at)) ? Basis::fiscal : Basis::calendar;
  if (at + 1 >= size() || (basis == Basis::calendar && word(at) != "calendar")) return;
  const bool has_both = calendar.has(Grain::fiscal_year) && calendar.has(Grain::fiscal_quarter);
  const auto is_known = [&](const Filling& filling) {
    if (filling.slot == Slot::quarter || filling.slot == Slot::half ||
        filling.slot == Slot::nth_quarter || filling.slot == Slot::nth_half) {
      return basis == Basis::calendar || has_both;
    }
    if (filling.slot != Slot::unit && filling.slot != Slot::units && filling.slot != Slot::to_date)
      return false;
    const auto unit = static_cast<Unit>(filling.value);
    return basis == Basis::calendar || (unit == Unit::year && calendar.has(Grain::fiscal_year)) ||
           (unit == Unit::quarter && calendar.has(Grain::fiscal_quarter));
  };
  for (const Filling& next : fillings_[at + 1]) {
    if (next.basis != Basis::bare || !is_known(next)) continue;
    fillings_[at].push_back({next.slot, next.value, next.end, basis});
  }
  if (at == 0) return;
  // "the first fiscal quarter"
  for (const Filling& before : std::vector(fillings_[at - 1])) {
    const bool is_ordinal = before.slot == Slot::nth_quarter || before.slot == Slot::nth_half;
    if (is_ordinal && before.end == at && is_known(before)) {
      fillings_[at - 1].push_back({before.slot, before.value, at + 1, basis});
    }
  }
}

// "FY" and "FYTD", which say in one word what "fiscal" does in two.
void DateText::read_abbreviation(std::size_t at, const Calendar& calendar) {
  const auto add = [&](Slot slot, Unit unit) {
    fillings_[at].push_back({slot, static_cast<int>(unit), at + 1, Basis::fiscal});
  };
  if (word(at) == "fqtd" && calendar.has(Grain::fiscal_quarter)) add(Slot::to_date, Unit::quarter);
  if (!calendar.has(Grain::fiscal_year)) return;
  if (word(at) == "fytd") add(Slot::to_date, Unit::year);
  if (word(at) == "fy") add(Slot::unit, Unit::year);
  if (word(at) == "fy" || word(at) == "fys") add(Slot::units, Unit::year);

  // "FY25Q1" and "Q1FY25"
  const std::string_view both = word(at);
  if (both.size() < 6 || !calendar.has(Grain::fiscal_quarter)) return;
  const bool year_leads = both.starts_with("fy");
  const std::string_view name = year_leads ? both.substr(0, both.size() - 2) : both.substr(2);
  const auto quarter = quarter_in(year_leads ? both.substr(name.size()) : both.substr(0, 2));
  const std::optional<int> year = name.starts_with("fy") ? year_in(name.substr(2)) : std::nullopt;
  if (!year || !quarter) return;
  fillings_[at].push_back({Slot::year_prefix, *year, at, Basis::bare, YearKind::fiscal});
  fillings_[at].push_back({Slot::quarter_suffix, *quarter, at + 1});
}

// The years that a list or a range goes on with, after a fiscal one.
void DateText::mark_years_after(std::size_t end, int year) {
  for (; end + 1 < size() && text::is_one_of(word(end), "and or to through - ,"); end += 2) {
    const auto next = std::ranges::find(fillings_[end + 1], Slot::year, &Filling::slot);
    if (next == fillings_[end + 1].end() || next->end != end + 2 || next->value == year) return;
    if (next->year_kind != YearKind::number) return;
    const bool is_joined = word(end) == "-" && touches_both_sides(end);
    next->year_kind = is_joined ? YearKind::fiscal : YearKind::after_fiscal;
  }
}

void DateText::add_year(std::size_t at, std::size_t end, int year, YearKind kind) {
  fillings_[at].push_back({Slot::year, year, end, Basis::bare, kind});
  if (word(at - 1) == "the") fillings_[at - 1].push_back(fillings_[at].back());
  if (kind == YearKind::fiscal) mark_years_after(end, year);
  // "FY2024/25"
  if (kind == YearKind::fiscal && text::is_one_of(word(end), "/ -") && touches_both_sides(end) &&
      year_in(word(end + 1)) == year + 1) {
    add_year(at, end + 2, year + 1, YearKind::fiscal_ending);
  }
}

// "FY25", "fiscal year 2025", "the 2025 fiscal year", "last calendar year"
void DateText::read_qualified_year(std::size_t at, const Calendar& calendar) {
  const std::string_view first = word(at);
  const bool has_fiscal = calendar.has(Grain::fiscal_year);
  const std::string_view letters = first.substr(0, 2);
  const bool is_short = letters == "cy" || (has_fiscal && letters == "fy");
  const YearKind kind = first.starts_with('c') ? YearKind::calendar : YearKind::fiscal;
  const std::size_t digits = letters.size() + (first.find('\'') == 2 ? 1 : 0);  // "FY'25"
  if (const auto year = is_short ? year_in(first.substr(digits)) : std::nullopt) {
    add_year(at, at + 1, *year, kind);
  }
  if ((is_short && first == letters) || first == "calendar" || (has_fiscal && says_fiscal(first))) {
    std::size_t number = at + 1;
    if (!is_short && word(number) == "year") number += word(number + 1) == "of" ? 2 : 1;
    const bool is_marked = text::is_one_of(word(number), "' -");
    if (is_marked) ++number;
    // Two digits after "fiscal year" may be a count of something.
    const auto year = year_in(word(number));
    if (year && (is_short || is_marked || word(number).size() == 4)) {
      add_year(at, number + 1, *year, kind);
    }
  }

  if (at + 1 >= size()) return;
  const auto unit = std::ranges::find_if(fillings_[at + 1], [](const Filling& filling) {
    return filling.slot == Slot::unit && filling.basis != Basis::bare &&
           filling.value == static_cast<int>(Unit::year);
  });
  if (unit == fillings_[at + 1].end()) return;
  const bool is_fiscal = unit->basis == Basis::fiscal;
  if (const auto year = first.size() == 4 ? year_in(first) : std::nullopt) {
    add_year(at, unit->end, *year, is_fiscal ? YearKind::fiscal : YearKind::calendar);
  }
  const auto which = std::ranges::find(fillings_[at], Slot::which, &Filling::slot);
  if (which == fillings_[at].end()) return;
  add_year(at, unit->end, this_year_ + which->value,
           is_fiscal ? YearKind::fiscal_from_now : YearKind::calendar);
}

}  // namespace dst::calendar
