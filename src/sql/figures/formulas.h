// A figure's arithmetic, over the columns of its keys and measures.
#pragma once

#include "query/measures.h"
#include "sql/result.h"

namespace dst::sql {

// `result` has the keys' columns, and one for each measure.
Operand formula_value(const lens::Lens& lens, const Measures& measures, const Formula& formula,
                      const Result& result);

bool has_across(const Formula& formula);

}  // namespace dst::sql
