// Ways along a lens's joins, for the keys that name another entity.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::lens {

struct Hop {
  std::size_t join = 0;
  EntityId to = 0;
  bool to_many = false;
};

using Route = std::vector<Hop>;

// The nearest route, or two that tie, or none. Nearest has the fewest turns (to one, then to many),
// then the fewest hops, as for a question.
std::vector<Route> nearest_routes(const Lens& lens, EntityId from, EntityId to);
std::vector<Route> nearest_routes_to_one(const Lens& lens, EntityId from, EntityId to);

// For a message: the entities that each passes through.
std::string routes_text(const Lens& lens, const std::vector<Route>& routes);

// The hops to rows whose exclusion takes this entity's row with it.
std::vector<Hop> cascading_hops(const Lens& lens, EntityId entity);

}  // namespace dst::lens
