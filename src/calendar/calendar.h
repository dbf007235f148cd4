// Arithmetic on days, weeks, months, quarters and years.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

namespace dst::calendar {

using Date = std::chrono::sys_days;  // A day in the lens's time zone.

// Half-open. A missing end is unbounded.
struct Period {
  std::optional<Date> from;
  std::optional<Date> until;
  bool operator==(const Period&) const = default;
};

enum class Unit { day, week, month, quarter, half, year };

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
