// From the structure of a SELECT to the lists of an Inspection.
#pragma once

#include <string_view>
#include <vector>

#include "base/rows.h"
#include "guard/inspection.h"
#include "guard/select.h"

namespace dst::guard {

// Fills in all but `tables` and `functions`.
Inspection summarize(Select select, const std::vector<Column>& columns, std::string_view sql);

}  // namespace dst::guard
