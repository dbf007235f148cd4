// Whether two results say the same.
#pragma once

#include "base/rows.h"

namespace dst {

// Numbers agree to nine significant digits, or when `expected` is `actual` rounded to two or more
// decimals. A date agrees with its midnight.
bool same_cell(const Cell& expected, const Cell& actual);

// The order of rows and of columns is free, and `actual` may have more columns. Repeats count.
bool same_rows(const Rows& expected, const Rows& actual);

}  // namespace dst
