// The router, over the lenses that the current user may use.
#pragma once

#include <string>
#include <vector>

#include "route/router.h"

namespace dst::pg {

route::Decision route_question(const route::Question& question);

// As route::lenses_carrying.
std::vector<std::string> lenses_carrying(const std::string& metric);

}  // namespace dst::pg
