// Comparing one period with another.
#pragma once

#include <optional>

#include "read/meaning/build.h"

namespace dst::read {

// Takes the figure's period out of its scope, and gives the two that are compared, the later first.
std::optional<query::Beside> take_comparison(Build& build, Figure& figure);

// The difference or the growth, as one value.
std::optional<Value> movement_of(Build& build, const Figure& figure);

}  // namespace dst::read
