// Sorting, and rankings that keep their ties.
#pragma once

#include <cstddef>
#include <vector>

#include "sql/result.h"

namespace dst::sql {

// Where the result has a value of the Query. A key that shows a display is sorted by that.
std::vector<std::size_t> columns_of(const Query& query, const Result& result, const Value& value);

// Keeps the rows of the Query's `top`.
void keep_first(Context& context, const Query& query, Result& result);

// The Query's order, then time, the first figure and the keys, so that no two rows tie.
void sort_rows(const Context& context, const Query& query, Result& result);

}  // namespace dst::sql
