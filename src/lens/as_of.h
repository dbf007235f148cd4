// A lens whose clock stands still, for a question that is asked as of another time.
#pragma once

#include <chrono>
#include <optional>

#include "lens/lens.h"

namespace dst::lens {

// A copy with a literal in place of each current_date, now() and the like in its SQL. Dates and
// local times are those of the lens's zone. None if the lens reads no clock.
std::optional<Lens> pinned_to(const Lens& lens, std::chrono::sys_seconds as_of);

}  // namespace dst::lens
