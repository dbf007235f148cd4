// Arithmetic on days, weeks, months, quarters and years.
#pragma once

#include <optional>
#include <string_view>

#include "text/periods.h"

namespace dst::text {

enum class Unit { day, week, month, quarter, half, year };

// None for a day that does not exist.
std::optional<Date> make_date(int year, int month, int day);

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

}  // namespace dst::text
