// One aggregate call.
#pragma once

#include <string>
#include <vector>

#include "query/measures.h"

namespace dst::sql {

// What one measure takes from each row.
struct Input {
  std::string value;               // Empty where rows are counted.
  std::string condition;           // Empty where every row counts.
  std::vector<std::string> order;  // For a first or last value.
};

std::string call_sql(const lens::Lens& lens, const query::Measure& measure, const Input& input);

// Whether the measure can be worked out from its figures for parts of the rows, and the call that
// does so.
bool can_be_recombined(const query::Measure& measure);
std::string recombined_sql(const query::Measure& measure, const std::string& subtotal);

}  // namespace dst::sql
