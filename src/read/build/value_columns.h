// Which column a value is of, where the question does not say.
#pragma once

#include <vector>

#include "read/meaning/build.h"
#include "read/meaning/links.h"

namespace dst::read {

// Columns that share a name or an alias. Every entity's display is a concept of its own.
bool are_one_concept(const Build& build, const Field& left, const Field& right);

// `place` is "own" before a noun or after "is", and "ordinary" for a common word there.
std::vector<Strained<Field>> columns_of_value(Build& build, const Literals& values, Label place);

}  // namespace dst::read
