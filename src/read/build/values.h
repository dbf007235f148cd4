// Which column a value is of, and how it is stored there.
#pragma once

#include <optional>

#include "read/meaning/build.h"

namespace dst::read {

// A role is a second name for the same table, and so holds the same values.
bool holds(const Build& build, const Field& column, const Span& value);

// That the column has one of the values: one scope for each column that may be meant.
void give_values_test(Build& build, const Field& column, const Literals& values, bool must_hold,
                      const std::function<void(Scope, const Field&, int)>& give);

}  // namespace dst::read
