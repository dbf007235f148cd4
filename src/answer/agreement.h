// Whether two readings of a question came to the same answer.
#pragma once

#include "base/rows.h"

namespace dst::answer {

// The same values in any order of rows. Two empty answers, or two zeros, show no agreement.
bool agree(const Rows& ours, const Rows& theirs);

}  // namespace dst::answer
