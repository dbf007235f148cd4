// What dst_route returns.
#pragma once

#include <string>

#include "route/router.h"

namespace dst::route {

// Indented for reading. A field that does not apply is left out.
std::string to_json(const Decision& decision);

}  // namespace dst::route
