// Changing a question that has been asked.
#pragma once

#include "read/meaning/build.h"

namespace dst::read {

// Puts each period and each value in the place of the one of its kind. False if one has no such.
bool replace_like(Build& build, Scope& scope, const Scope& instead);

}  // namespace dst::read
