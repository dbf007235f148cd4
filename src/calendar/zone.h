// Days on the clocks of a time zone, by the server's rules.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "calendar/calendar.h"

namespace dst::calendar {

// How far a zone's clocks are ahead of UTC at an instant. The server supplies it, so that the core
// and the SQL cannot disagree on where a day ends.
inline std::chrono::seconds (*utc_offset_hook)(const std::string& zone,
                                               std::chrono::sys_seconds instant) = nullptr;

std::chrono::seconds utc_offset(const std::string& zone, std::chrono::sys_seconds instant);

// The calendar date in a zone at an instant.
Date local_date(std::chrono::sys_seconds instant, const std::string& zone);

// What its clocks show then, as the time since midnight.
std::chrono::seconds local_time_of_day(std::chrono::sys_seconds instant, const std::string& zone);

// Where a day of `zone` begins, among times that are stored as the clocks of `stored_in` show them.
// Empty if the server's own conversion of midnight gives that. Else the times, in order, at which
// "on or after that day" turns true, false and true again: clocks can go back across midnight.
std::vector<std::chrono::sys_seconds> irregular_day_start(Date day, const std::string& zone,
                                                          const std::string& stored_in);

// "2025-03-01 09:30:00"
std::string clock_text(std::chrono::sys_seconds time);

}  // namespace dst::calendar
