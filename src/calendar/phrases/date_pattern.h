// The small pattern language in which the ways to write a period are listed.
//
// A pattern is a row of elements. An element is words with "|" between them, or a <slot>. With "?"
// after it, it may be left out; with "~" before it, it must touch the tokens on both sides.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "calendar/calendar.h"
#include "text/tokens.h"

namespace dst::calendar {

enum class Slot {
  year,         // 1900 to 2100, "'24", "last year", "FY25"
  yyyy,         // Any four digits.
  yy,           // Two digits, as a year.
  decade,       // "1990s"
  half,         // "H1"
  nth_half,     // "first", "2nd"
  quarter,      // "Q3"
  nth_quarter,  // "third", "3rd"
  year_prefix,  // The two parts of the one word "2023Q3". The first takes no token.
  quarter_suffix,
  month,    // "March", "Mar"
  mm,       // One or two digits.
  day,      // "4", "4th", "fourth"
  dd,       // One or two digits.
  weekday,  // 0 for Monday.
  count,    // "6", "six"
  unit,     // "month", "fiscal year"
  units,    // "month" or "months"
  to_date,  // "YTD", as its unit.
  which,    // -1 for "last", 0 for "this", 1 for "next".
};

// Which calendar the words themselves say that a unit, a quarter or a half is of.
enum class Basis { bare, calendar, fiscal };

// How a year was written. One that counts from now is held as the calendar year so many from now.
enum class YearKind {
  number,           // "2025"
  from_now,         // "last year"
  after_fiscal,     // The 2025 of "fiscal 2023 to 2025", which may be either calendar's.
  calendar,         // "calendar 2025", "last calendar year"
  fiscal,           // "FY25"
  fiscal_ending,    // The 2025 of "FY2024/25".
  fiscal_from_now,  // "last fiscal year"
};

// What a match's slots held.
struct DateParts {
  std::optional<int> year, half, quarter, month, day, weekday, count, unit_index, which;
  Basis basis = Basis::bare;
  YearKind year_kind = YearKind::number;
  std::size_t year_at = 0;  // The year's first token.

  [[nodiscard]] Unit unit() const { return static_cast<Unit>(unit_index.value_or(0)); }
};

class DatePattern {
 public:
  struct Element {
    std::vector<std::string_view> words;
    std::optional<Slot> slot;
    std::optional<int> DateParts::*part = nullptr;
    bool optional = false;
    bool touching = false;
  };

  DatePattern(const char* source);  // Implicit, so that tables can hold plain strings.

  [[nodiscard]] std::span<const Element> elements() const { return elements_; }

 private:
  std::vector<Element> elements_;
};

// Tokens, with all that each could be in a date.
class DateText {
 public:
  struct Match {
    std::size_t end = 0;
    DateParts parts;
  };

  DateText(std::span<const text::Token> tokens, Date today, const Calendar& calendar);

  [[nodiscard]] std::size_t size() const { return tokens_.size(); }

  // Empty for a quoted token, and outside the text.
  [[nodiscard]] std::string_view word(std::size_t at) const;

  // Every way in which the pattern matches from `at`.
  [[nodiscard]] std::vector<Match> matches(const DatePattern& pattern, std::size_t at) const;

  // The year, if the tokens are a month and two digits that could well be its year: "Jan 24".
  [[nodiscard]] std::optional<int> short_year(std::size_t begin, std::size_t end) const;

 private:
  struct Filling {
    Slot slot;
    int value;
    std::size_t end;
    Basis basis = Basis::bare;
    YearKind year_kind = YearKind::number;
  };

  void read_digits(std::size_t at);
  void read_names(std::size_t at);
  void read_numbers();
  void read_qualifier(std::size_t at, const Calendar& calendar);
  void read_abbreviation(std::size_t at, const Calendar& calendar);
  void read_qualified_year(std::size_t at, const Calendar& calendar);
  void add_year(std::size_t at, std::size_t end, int year, YearKind kind);
  void mark_years_after(std::size_t end, int year);
  [[nodiscard]] std::optional<int> year_in(std::string_view digits) const;  // Two or four.
  [[nodiscard]] bool touches_both_sides(std::size_t at) const;
  void match(std::span<const DatePattern::Element> elements, std::size_t at, const DateParts& parts,
             std::vector<Match>& found) const;

  std::span<const text::Token> tokens_;
  int this_year_;
  std::vector<std::vector<Filling>> fillings_;  // By first token.
};

}  // namespace dst::calendar
