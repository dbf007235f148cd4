// A condition as a filter, its fields not yet routed.
#pragma once

#include "read/binder.h"

namespace dst::read {

Filter test_of(Binder& binder, const Node& test, const Near& near);

// All that a noun says of its rows: the "loyal" of "loyal members".
std::vector<Filter> descriptions_of(Binder& binder, const Node& thing);

// Whether a test asks for each of its values or periods: "both X and Y".
bool asks_for_both(const Node& test);

}  // namespace dst::read
