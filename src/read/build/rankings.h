// What a ranking ranks, by what, which way and how many.
#pragma once

#include <optional>
#include <vector>

#include "read/meaning/build.h"

namespace dst::read {

// The rows with any ranking made into a test: that they are among its winners.
std::vector<Rows> without_ranking(Build& build, const Rows& rows);

// Gives the ranking of the subject by how many of the rows it has.
void give_count_ranking(Build& build, const Rows& rows);

// The rows with what their ranking goes by, where the question left that to be understood. There
// are several where it could be any of them.
std::vector<Rows> with_ranking_key(Build& build, const Rows& rows, const Figure* asked);

}  // namespace dst::read
