// Division by zero in a derived metric gives NULL.
#pragma once

#include <string>
#include <vector>

#include "lens/load/sql_text.h"

namespace dst::lens {

// With each divisor of /, %, div() and mod() as nullif(divisor, zero), unless it cannot be zero.
// Each {operand} must be one atom.
std::vector<Atom> with_safe_divisors(std::vector<Atom> atoms, const std::string& zero);

}  // namespace dst::lens
