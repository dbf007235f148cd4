// What a ranking goes by where the question does not say: "best", "busiest", "most popular".
#pragma once

#include <optional>
#include <vector>

#include "read/meaning/build.h"

namespace dst::read {

lens::Metric::Better better_of(const lens::Lens& lens, const Value& figure);

// The lens's one metric of money taken, if it has no rival and these rows can be ranked by it.
std::optional<Figure> takings_of(Build& build, const Rows& rows);

// Each figure that the rows have, the likeliest first.
std::vector<Figure> figures_to_offer(Build& build, const Rows& rows);

// The entities whose rows are what happens to these: the bookings of a room.
std::vector<EntityId> happenings_of(Build& build, const Rows& rows);

}  // namespace dst::read
