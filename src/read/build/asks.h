// Whole questions, before they are finished.
#pragma once

#include <vector>

#include "read/meaning/build.h"

namespace dst::read {

// Those that it shows, or else the one that it ranks by.
std::vector<Figure*> figures_in(Ask& ask);

// Adds the columns and figures of `more` to those of `ask`.
void add_items(Ask& ask, const Ask& more);

// Says more of the Ask's figures, or else of its rows.
bool narrow(Build& build, Ask& ask, const Scope& more);

}  // namespace dst::read
