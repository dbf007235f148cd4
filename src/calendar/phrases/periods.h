// Calendar periods as people write them.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/calendar.h"
#include "text/tokens.h"

namespace dst::calendar {

struct PeriodSpan {
  std::size_t begin = 0;  // text::Token indexes, half-open.
  std::size_t end = 0;
  // One as a rule; two for 03/04/2025; none for a day that does not exist, a backward range, or a
  // fiscal period that the calendar table does not cover.
  std::vector<Period> readings;
  bool to_date = false;   // "year to date", "this month so far"
  bool yearless = false;  // "March", "Q2": the year was inferred.
  bool fiscal = false;    // It rests on the lens's fiscal quarters or years.
  // Of "the last N months", as a test of whether something has happened: from that long ago through
  // today.
  std::optional<Period> through_today;
  // Of "the last 24 hours", which ends now. `readings` then holds today alone.
  std::chrono::seconds until_now{};
};

// Every period in the tokens, overlaps kept: "from March to May 2024" also gives "May 2024" and
// "2024". A span takes in the words that shape it ("since", "between", "on or before", "the
// first quarter of", "the year") but no leading "in", "on", "for", "during" or "over".
std::vector<PeriodSpan> find_periods(std::span<const text::Token> tokens, Date today,
                                     const Calendar& calendar);

// The readings of a text that is one period and nothing else: in words, or two days as in
// "2024-01-01/2024-06-30", both included. None if it is not one; two if it is ambiguous. Hours
// are no period of days.
std::vector<Period> read_period(std::string_view text, Date today, const Calendar& calendar);

// With exact dates, in words that find_periods reads back: "on 2024-03-01",
// "from 2024-01-01 to 2024-12-31", "since 2024-01-01", "before 2023-01-01".
std::string describe(const Period& period);

}  // namespace dst::calendar
