// Arithmetic on days, weeks, months, quarters and years.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/grain.h"

namespace dst::calendar {

using Date = std::chrono::sys_days;  // A day in the lens's time zone.

// Half-open. A missing end is unbounded.
struct Period {
  std::optional<Date> from;
  std::optional<Date> until;
  bool operator==(const Period&) const = default;
};

enum class Unit { day, week, month, quarter, half, year };

// A length of time, as in "7 days".
struct Span {
  int count = 1;
  Unit unit = Unit::day;
  bool operator==(const Span&) const = default;
};

// The periods of a fiscal grain that a calendar table gives in place of a rule.
struct Tabled {
  bool declared = false;
  // Those that the table covers whole, in order. Read for one ask, and never stored.
  std::vector<Period> periods;
  bool operator==(const Tabled&) const = default;
};

// How one lens cuts time.
struct Calendar {
  int fiscal_year_starts = 1;         // A month.
  bool named_by_end = true;           // The fiscal year that ends in 2025 is FY2025.
  int week_starts = 1;                // 1 (Monday) to 7
  bool bare_is_fiscal = false;        // What "quarter", "year", "Q1" and "YTD" mean.
  bool declares_fiscal_year = false;  // Tells a January start from none.
  Tabled tabled_quarters;
  Tabled tabled_years;
  bool operator==(const Calendar&) const = default;

  // False for a fiscal grain that the lens does not declare.
  [[nodiscard]] bool has(Grain grain) const;

  // The bucket that holds the day, for a grain from `day` to `fiscal_year`.
  [[nodiscard]] Period around(Grain grain, Date date) const;
};

// May be empty: it then ends where it starts, or before.
Period overlap(const Period& a, const Period& b);
bool overlaps(const Period& a, const Period& b);

// The end of a period, one span earlier. The end of a month stays the end of a month, unless days
// are set against days: 28 February of one year is then not the 28th and 29th of another.
Date end_before(Date until, Span span, bool day_by_day);

// None for a day that does not exist.
std::optional<Date> make_date(int year, int month, int day);

// The day written "2024-03-01", with nothing after it.
std::optional<Date> read_day(std::string_view text);

// The day that "2024-03-01" or "2024-03-01T12:00:00" begins with.
std::optional<Date> read_iso_date(std::string_view text);

int year_of(Date date);
int month_of(Date date);

// Weeks start on Monday.
Date start_of(Unit unit, Date date);

// A day that the other month lacks becomes its last.
Date shifted(Date date, Unit unit, int count);

// The whole unit that holds `date`.
Period unit_around(Unit unit, Date date);

std::string iso_date(Date date);

}  // namespace dst::calendar
