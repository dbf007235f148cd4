// Measures that read other days than their group's own, as query/days.h gives them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sql/figures/block.h"

namespace dst::sql {

// `keys` are the measure's time keys. With none there is one cell.
Cells write_cells(Context& context, const Query& query, const Measure& measure,
                  const std::vector<std::size_t>& keys,
                  const std::vector<calendar::Period>& periods);

// Constant bounds around the days of all those cells, for an index or a partition to use.
calendar::Period reach_of_cells(const Context& context, const Measure& measure,
                                const std::vector<calendar::Period>& periods);

// Joins each row to the cells that read it, and gives their alias.
std::string join_cells(Scope& scope, const Origin& origin, const Block& block);

// As write_block, from each day's subtotals; none where those cannot be recombined.
std::optional<Result> write_from_days(Context& context, const Block& block);

}  // namespace dst::sql
