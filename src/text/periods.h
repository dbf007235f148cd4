// Calendar periods as people write them.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "text/tokens.h"

namespace dst::text {

using Date = std::chrono::sys_days;  // A day in the lens's time zone.

// Half-open. A missing end is unbounded.
struct Period {
  std::optional<Date> from;
  std::optional<Date> until;
  bool operator==(const Period&) const = default;
};

struct PeriodSpan {
  std::size_t begin = 0;  // Token indexes, half-open.
  std::size_t end = 0;
  // One as a rule; two for 03/04/2025; none for a day that does not exist or a backward range.
  std::vector<Period> readings;
  bool to_date = false;   // "year to date", "this month so far"
  bool yearless = false;  // "March", "Q2": the year was inferred.
};

// Every period in the tokens, overlaps kept: "from March to May 2024" also gives "May 2024" and
// "2024". A span takes in the words that shape it ("since", "between", "on or before", "the
// first quarter of", "the year") but no leading "in", "on", "for", "during" or "over".
std::vector<PeriodSpan> find_periods(std::span<const Token> tokens, Date today);

// With exact dates, in words that find_periods reads back: "on 2024-03-01",
// "from 2024-01-01 to 2024-12-31", "since 2024-01-01", "before 2023-01-01".
std::string describe(const Period& period);

std::string iso_date(Date date);

// The calendar date in an IANA time zone at an instant.
Date local_date(std::chrono::sys_seconds instant, const std::string& timezone);

}  // namespace dst::text
