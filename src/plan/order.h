// Sorting, and rankings that keep their ties.
#pragma once

#include "plan/result.h"

namespace dst::plan {

// Keeps the first rows by the Plan's limit. A NULL figure never ranks.
void keep_first(Context& context, const Plan& plan, Result& result);

// The Plan's order, then time, the first measure and the groups, so that no two rows tie.
void sort_rows(const Context& context, const Plan& plan, Result& result);

}  // namespace dst::plan
