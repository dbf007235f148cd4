// The server's time.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>

#include "calendar/instant.h"

namespace dst::pg {

using calendar::Instant;

// From a TimestampTz. Throws an Error for an infinite one.
Instant to_instant(std::int64_t timestamp);

// When the caller's statement began.
Instant statement_time();

// By the rules that AT TIME ZONE uses. Throws an Error for a zone that the server does not know.
std::chrono::seconds server_utc_offset(const std::string& zone, std::chrono::sys_seconds instant);

// An IANA name in any case, spelled so that SQL reads it as that zone.
std::optional<std::string> find_zone(const std::string& name);

}  // namespace dst::pg
