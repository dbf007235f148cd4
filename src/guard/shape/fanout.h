// Two mistakes that SQL written from a Query cannot make, and a model's can.
#pragma once

#include <optional>

#include "base/outcome.h"
#include "guard/select.h"
#include "lens/lens.h"

namespace dst::guard {

// Declines SQL in which a join could feed one row to an aggregate twice.
std::optional<NonAnswer> check_fanout(const lens::Lens& lens, const Select& select);

// Whether every row that is read through `scan` must pass the conditions of `population`, which is
// the analysis of a SELECT from the same table.
bool keeps_to_population(const Select& select, ScanId scan, const Select& population);

}  // namespace dst::guard
