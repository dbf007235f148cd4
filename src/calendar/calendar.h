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
  // Days of one period, from its first and with none missing.
  struct Run {
    Date from;
    Date until;
    bool whole = false;  // The table shows that the next day starts another period.
    bool operator==(const Run&) const = default;
  };

  bool declared = false;
  std::vector<Run> runs;  // In order. Read for one ask, and never stored.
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
  [[nodiscard]] bool is_tabled(Grain grain) const;
  // What a unit means with no "fiscal" or "calendar" before it.
  [[nodiscard]] Grain bare_grain(Unit unit) const;

  // The bucket that holds the day, for a grain from `day` to `fiscal_year`. By rule alone.
  [[nodiscard]] Period around(Grain grain, Date date) const;

  // The rest also follow a calendar table. They give none for a grain that the lens lacks, and for
  // days that the table does not cover.
  [[nodiscard]] std::optional<Date> first_day(Grain grain, Date date) const;
  // The whole period that comes `later` periods after the one that holds the day.
  [[nodiscard]] std::optional<Period> find(Grain grain, Date date, int later = 0) const;
  // Those from `first` periods later to `last`, both included.
  [[nodiscard]] std::optional<Period> find_all(Grain grain, Date date, int first, int last) const;
  // The day that is as far into that period, or else its last.
  [[nodiscard]] std::optional<Date> same_day(Grain grain, Date date, int later) const;

  // The 2025 of FY2025.
  [[nodiscard]] std::optional<int> fiscal_year_name(Date date) const;
  [[nodiscard]] std::optional<Date> fiscal_year_start(int name) const;
  // Quarters are numbered from 1, in the fiscal year that holds the day.
  [[nodiscard]] std::optional<int> fiscal_quarter_number(Date date) const;
  [[nodiscard]] std::optional<Period> fiscal_quarters(Date date, int first, int last) const;
};

// A half has no grain. Days, weeks and months are the same in both calendars.
Grain calendar_grain(Unit unit);
Grain fiscal_grain(Unit unit);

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
