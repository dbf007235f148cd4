// Noticing that the tables of a cached lens have been altered, rebuilt or dropped.
#pragma once

#include <cstdint>
#include <optional>

#include "lens/lens.h"

namespace dst::pg {

// Goes up when a table that `current_drift` has read may have changed, if only by ANALYZE, and
// when a remote table's catalog is due to be read again.
std::uint64_t table_generation();

// lens::with_drift, for the tables as they are now.
std::optional<lens::Lens> current_drift(const lens::Lens& applied);

}  // namespace dst::pg
