// Times as feeds report them and as the gate words them. No setting changes either.
#pragma once

#include <chrono>
#include <optional>
#include <ratio>
#include <string>
#include <string_view>

namespace dst::calendar {

using Instant = std::chrono::sys_time<std::chrono::microseconds>;
using Hours = std::chrono::duration<double, std::ratio<3600>>;

// ISO 8601 alone: a calendar date, perhaps with a time and an offset. No offset means UTC.
std::optional<Instant> parse_instant(std::string_view text);

// "2025-03-01T09:30:00Z"
std::string to_iso(Instant instant);

// "2025-03-01 09:30 UTC"
std::string to_words(Instant instant);

// "30h", "1.5h"
std::string to_words(Hours age);

}  // namespace dst::calendar
