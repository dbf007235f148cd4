// Times on the lens's clock, as constants that a bare column can be compared with.
#pragma once

#include <string>

#include "calendar/calendar.h"
#include "lens/lens.h"
#include "sql/operand.h"

namespace dst::sql {

std::string at_zone(const std::string& sql, const std::string& zone);

// The zone of a `timestamp` that is not on the lens's clock; else empty.
std::string own_zone(const lens::Lens& lens, const Operand& time);

// A time on the lens's clock, as a constant of the value's own type.
std::string time_literal(const lens::Lens& lens, const Operand& time, const std::string& local);

// The first such constant that lies in the day.
std::string day_start_sql(const lens::Lens& lens, const Operand& time, calendar::Date day);

// Conditions that agree with the value's day bucket, even where the clocks change at midnight.
std::string from_day_sql(const lens::Lens& lens, const Operand& time, calendar::Date day);
std::string before_day_sql(const lens::Lens& lens, const Operand& time, calendar::Date day);

}  // namespace dst::sql
