// Measures that read other days than their group's own, as query/days.h gives them.
#pragma once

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

std::string day_in_cell(const std::string& day, const Cells& cells, const std::string& alias);

}  // namespace dst::sql
