// Where a metric that one lens leaves out can be had.
#pragma once

#include <string>
#include <vector>

#include "route/services.h"

namespace dst::route {

// Up to three lenses that the caller may use and that select a metric of this name, in name order.
// That is enough to tell one from several.
std::vector<std::string> lenses_carrying(const std::string& metric, Directory& directory);

}  // namespace dst::route
