// An array as PostgreSQL prints it: {red,"dark blue",NULL}, with braces for each dimension.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "base/rows.h"

namespace dst {

// The same nesting in square brackets, with each element as `print` gives it.
std::string bracketed_array(std::string_view array,
                            const std::function<std::string(const Cell&)>& print);

}  // namespace dst
