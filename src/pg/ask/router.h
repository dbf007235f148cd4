// The router, over the lenses that the current user may use.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "route/router.h"

namespace dst::pg {

route::Decision route_question(const route::Question& question);
route::Decision route_request(const std::string& request, std::chrono::sys_seconds now);

// As route::lenses_carrying.
std::vector<std::string> lenses_carrying(const std::string& metric);

}  // namespace dst::pg
