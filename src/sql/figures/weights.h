// A level as a rate, multiplied by the length of the period that it stands for.
#pragma once

#include <string>

#include "query/measures.h"
#include "sql/result.h"

namespace dst::sql {

// The days of each group's period over the measure's `weight_days`. `keys` has the groups' columns.
std::string weight_sql(const Context& context, const Query& query, const Measure& measure,
                       const Result& keys);

}  // namespace dst::sql
