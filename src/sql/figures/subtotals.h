// On a large table, adds the rows up by a foreign key before joining what only the groups read.
// PostgreSQL does not do this by itself, and it saves a look-up for every row.
#pragma once

#include <optional>

#include "sql/figures/block.h"

namespace dst::sql {

// As write_block; none where the block is better written in one step.
std::optional<Result> write_from_subtotals(Context& context, const Block& block);

}  // namespace dst::sql
