// What it is for the subject to have some rows.
#pragma once

#include "read/meaning/build.h"

namespace dst::read {

// Gives a Scope for each way in which the subject can have them, in their quantity.
void give_link(Build& build, const Rows& rows);

}  // namespace dst::read
