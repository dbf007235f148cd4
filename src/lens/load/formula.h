// A derived metric's formula: SQL around the {names} of other metrics.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "lens/load/build.h"
#include "lens/load/sql_text.h"

namespace dst::lens {

struct FigureType {
  std::string sql_type;   // Empty if the metric could not be bound.
  bool is_money = false;  // It is made from `money`, and given as `numeric`.
};

// Each {operand} is one atom, whose `names` holds its name. None after a fault.
std::optional<std::vector<Atom>> scan_formula(Build& build, const Text& expr);

// Checks it with operands of those types, and sets the metric's formula.
FigureType bind_formula(Build& build, const Text& expr, std::vector<Atom> atoms,
                        const std::vector<FigureType>& operands, Metric& metric);

}  // namespace dst::lens
