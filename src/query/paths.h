// Ways from one entity to another, and the time that a period applies to.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

struct Step {
  std::size_t join = 0;
  EntityId to = 0;
  bool to_many = false;
  bool operator==(const Step&) const = default;
};

using Path = std::vector<Step>;

// Smaller is nearer. A turn (to-one, then to-many) links rows that only share a parent.
struct Distance {
  std::size_t turns = 0;
  std::size_t steps = 0;
  bool to_many = false;
  auto operator<=>(const Distance&) const = default;
};

Distance distance(const Path& path);

// The nearest paths that pass through all of `via`, in that order, and meet no entity twice: none
// if there is no link, several (at most eight) if they tie. From an entity to itself, one empty
// path.
std::vector<Path> nearest_paths(const lens::Lens& lens, EntityId from, EntityId to,
                                const std::vector<EntityId>& via = {});

// The entity's own time field, else the nearest reached many-to-one; several if they tie.
std::vector<Field> time_fields(const lens::Lens& lens, EntityId entity);

}  // namespace dst::query
