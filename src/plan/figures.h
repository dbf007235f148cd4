// A Plan with measures as one row a group: each measure, and the columns derived from it.
#pragma once

#include <vector>

#include "plan/sources.h"

namespace dst::plan {

// Before any threshold, limit or rollup.
Result write_figures(Context& context, const Plan& plan);

// The sets of rows that the Plan's aggregates are taken over.
std::vector<Slice> slices_of(Context& context, const Plan& plan,
                             const std::vector<Aggregate>& aggregates);

}  // namespace dst::plan
