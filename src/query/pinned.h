// Pinned dimensions: figures of different currencies or scenarios are never added together.
#pragma once

#include "query/measures.h"

namespace dst::query {

// Stops with a clarification unless the Query fixes, or groups by, each pinned dimension, and
// each member that holds the unit of what it measures.
void require_pinned(const lens::Lens& lens, const Query& query, const Measures& measures);

}  // namespace dst::query
