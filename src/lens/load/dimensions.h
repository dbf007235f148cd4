// Computed dimensions and population filters, each bound after those that it reads.
#pragma once

#include "lens/load/build.h"

namespace dst::lens {

// Those that read no related rows. They come before the joins, whose conditions may read them.
void bind_plain_dimensions(Build& build);

// The others, and the population filters, which related rows keep to and which may read them.
void bind_related_dimensions(Build& build);

}  // namespace dst::lens
