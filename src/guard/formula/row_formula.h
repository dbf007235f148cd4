// SQL's expressions on one row, as formulas.
#pragma once

#include <optional>
#include <vector>

#include "guard/formula/formula.h"
#include "guard/select.h"

namespace dst::guard {

Formula row_formula(const Select& select, const Node& node);

// What must hold for the condition to hold, with each EXISTS opened up.
std::vector<const Node*> open_conjuncts(const Select& select, const Node& condition);

// What holds for each row of the block's FROM.
std::vector<const Node*> conditions_under(const Select& select, BlockId block);

// The operation of a call that is + - * or /.
std::optional<Formula::Op> arithmetic_of(const Node& node);

// Whether a call gives its first argument back, but for rounding, case or the like.
bool passes_through(const Node& node);

}  // namespace dst::guard
