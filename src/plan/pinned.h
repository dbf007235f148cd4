// Pinned dimensions: figures of different currencies or scenarios are never added together.
#pragma once

#include <vector>

#include "plan/measures.h"

namespace dst::plan {

// Stops with a clarification unless the Plan fixes, or groups by, each pinned dimension.
void require_pinned(const Context& context, const Plan& plan,
                    const std::vector<Aggregate>& aggregates);

}  // namespace dst::plan
