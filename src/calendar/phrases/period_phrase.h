// A stretch of tokens that names a period, before it is given dates.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <utility>
#include <vector>

#include "calendar/calendar.h"
#include "calendar/phrases/date_pattern.h"
#include "calendar/phrases/periods.h"

namespace dst::calendar {

// What a phrase's dates depend on. Each pair of the two flags may give another reading.
struct Setting {
  Date today;
  const Calendar* calendar = nullptr;
  bool month_first = false;  // How 03/04/2025 is read, the same way at both ends of a range.
  bool other_sense = false;  // Of words that have two.
  std::optional<int> year;   // Lent by a neighbour, for a phrase that has none.
  std::optional<int> month;
  std::optional<int> fiscal_year;  // Lent in place of `year`.
  Basis basis = Basis::bare;       // Lent to the "Q2" of "fiscal Q1 and Q2".
  bool short_year = false;         // The 24 of "Jan 24" is a year.
  std::optional<int> other_year;   // In place of the one that the phrase names.
};

// None where no such days exist.
using Meaning = std::function<std::optional<Period>(const Setting&)>;

struct Phrase {
  std::size_t begin = 0;
  std::size_t end = 0;
  Meaning meaning;
  Unit unit = Unit::day;     // The finest one that it names.
  int count = 1;             // Of those units: the 7 of "last 7 days".
  bool fragment = false;     // A period only inside a longer phrase: "the year", "Monday".
  bool relative = false;     // To today: "last month".
  bool yearless = false;     // "March"
  bool monthless = false;    // The "15" of "March 1-15".
  bool in_its_year = false;  // "March in 2023": a bound on it stays inside the year.
  bool to_date = false;
  Basis basis = Basis::bare;
  bool fiscal = false;       // It is of the lens's fiscal quarters or years,
  bool or_calendar = false;  // but not in its other sense: "Q1 2025".
  std::optional<int> year;   // As numbered in its words.
  bool short_year = false;   // Its day may be a year: "Jan 24".
  std::optional<Period> through_today;

  [[nodiscard]] bool is_fiscal(const Setting& setting) const {
    return fiscal && !(or_calendar && setting.other_sense);
  }
};

using PhrasesByBegin = std::vector<std::vector<Phrase>>;  // One more entry than there are tokens.

// The phrases that hold no other: "March 2024", "last week". Their periods have both ends, but for
// the few that the words themselves leave open ("more than a year ago").
PhrasesByBegin find_simple_phrases(const DateText& text, const Setting& setting);

// The dates of a range's two ends, where one that lacks a year or a month takes the other's.
std::pair<std::optional<Period>, std::optional<Period>> ends_of_range(const Phrase& lower,
                                                                      const Phrase& upper,
                                                                      Setting setting);

// The phrases as their neighbours make them. In "March and April 2024" the year is March's too, and
// in "last week vs the previous week" the second is the week before the first. In "March
// 2023 and 2024" the last is a March too.
PhrasesByBegin in_context(const DateText& text, PhrasesByBegin phrases, const Setting& setting);

}  // namespace dst::calendar
