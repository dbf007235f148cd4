// The rows of an entity, or the distinct values of some of their fields.
#pragma once

#include <vector>

#include "sql/result.h"

namespace dst::sql {

// What a list of rows is sorted by and does not show. It points into the Query.
std::vector<const Value*> unshown_values(const Query& query);

// After its keys, a list of rows has more groups, unshown: those values, then the entity's key.
Result write_list(Context& context, const Query& query);

}  // namespace dst::sql
