// How a backend learns that what it has cached of dst's tables is stale.
#pragma once

#include <cstdint>

namespace dst::pg {

// Changes after any write to a table that has the trigger dst.invalidate_cache(), in this backend
// or, once committed, in another; and after a rollback of such a write. A cache keeps the number
// that it saw before loading, loads under the latest snapshot, and is stale once the number
// differs.
std::uint64_t cache_generation();

// What that trigger does.
void invalidate_caches();

}  // namespace dst::pg
