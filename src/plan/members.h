// Every group that could have rows, so that those with none can count as 0.
#pragma once

#include "plan/block.h"

namespace dst::plan {

// The block's group columns, one row for each member. Filters on the members themselves hold;
// those on what is measured do not. A time bucket runs over the calendar as far as the data does.
Result write_members(Context& context, const Block& block);

}  // namespace dst::plan
