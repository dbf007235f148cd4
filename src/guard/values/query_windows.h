// The windows of a Query, from what it says and not from its SQL.
#pragma once

#include <vector>

#include "guard/values/windows.h"

namespace dst::guard {

std::vector<Window> windows_of_query(const lens::Lens& lens, const Subject& subject,
                                     const Rows& result);

}  // namespace dst::guard
