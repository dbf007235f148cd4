// A project as it is given, stored and exported.
#pragma once

#include <map>
#include <string>

namespace dst::lens {

using Files = std::map<std::string, std::string>;  // Path -> text.

}  // namespace dst::lens
