// Whether a join that no index proves really meets one row. Each query gives one boolean, and keeps
// to each side's own population filter.
#pragma once

#include <optional>
#include <string>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::sql {

// Whether some row of `many` meets several rows of the join's other side.
std::string multiplies_rows_sql(const lens::Lens& lens, const lens::Join& join,
                                lens::EntityId many);

// A quicker test, of that other side alone: if it is false, so is the first. None if there is none.
std::optional<std::string> repeats_key_sql(const lens::Lens& lens, const lens::Join& join,
                                           lens::EntityId many);

}  // namespace dst::sql
