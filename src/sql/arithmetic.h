// Arithmetic and comparisons, which are the same for the values of a row and for figures.
#pragma once

#include <functional>
#include <string>

#include "sql/operand.h"

namespace dst::sql {

// A number or, in a Duration, a time.
Operand constant_value(const Constant& constant);

Operand arithmetic_value(Arithmetic::Operator op, const Operand& left, const Operand& right);
Operand duration_value(const lens::Lens& lens, Duration::Unit unit, const Operand& from,
                       const Operand& to);

std::string comparison_sql(const lens::Lens& lens, const Compare& compare,
                           const std::function<Operand(const Value&)>& operand_of);

}  // namespace dst::sql
