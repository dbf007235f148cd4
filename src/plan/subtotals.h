// On a large table, adds the rows up by a foreign key before joining what only the groups read.
// PostgreSQL does not do this by itself, and it saves a look-up for every row.
#pragma once

#include <optional>

#include "plan/block.h"

namespace dst::plan {

// As write_block; none where the block is better written in one step.
std::optional<Result> write_from_subtotals(Context& context, const Block& block);

}  // namespace dst::plan
