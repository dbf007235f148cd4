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

// Checks it with operands of those types, and sets the metric's formula.
FigureType bind_formula(Build& build, const Text& expr, std::vector<Atom> atoms,
                        const std::vector<FigureType>& operands, Metric& metric);

// The SQL around the {names}, one part more.
std::vector<Expression> cut_at_operands(const std::vector<Atom>& atoms);

// With a NULL of each type in place of the {names}, and no table.
Checked<Analysis> analyse_formula(Build& build, const std::vector<Atom>& atoms,
                                  const std::vector<FigureType>& operands);

}  // namespace dst::lens
