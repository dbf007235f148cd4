// The groups that a Query's `fill` adds to those that have rows.
#pragma once

#include <optional>

#include "query/measures.h"
#include "sql/rows/fields.h"

namespace dst::sql {

// The columns of all the keys, one row for each group; none if there is nothing to add. `found`
// has the groups with rows, and `origin` is that of its first aggregate.
std::optional<Result> write_members(Context& context, const Origin& origin, const Query& query,
                                    const Measures& measures, const Result& found);

}  // namespace dst::sql
