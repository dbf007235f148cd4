// The server's time.
#pragma once

#include <cstdint>

#include "calendar/instant.h"

namespace dst::pg {

using calendar::Instant;

// From a TimestampTz. Throws an Error for an infinite one.
Instant to_instant(std::int64_t timestamp);

// When the caller's statement began.
Instant statement_time();

}  // namespace dst::pg
