// The server's time.
#pragma once

#include <chrono>
#include <cstdint>

namespace dst::pg {

using Instant = std::chrono::sys_time<std::chrono::microseconds>;

// From a TimestampTz. Throws an Error for an infinite one.
Instant to_instant(std::int64_t timestamp);

// When the caller's statement began.
Instant statement_time();

}  // namespace dst::pg
