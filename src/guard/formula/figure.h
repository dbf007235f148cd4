// The figures that a SELECT works out, as formulas over totals.
#pragma once

#include <vector>

#include "guard/formula/formula.h"
#include "guard/select.h"
#include "lens/lens.h"

namespace dst::guard {

// One for each output and each threshold that holds an aggregate. Each total carries every
// condition in force on it, wherever that was written. Throws an Error if they grow too large.
std::vector<Formula> figures_of(const lens::Lens& lens, const Select& select);

bool has_total(const Formula& formula);

}  // namespace dst::guard
