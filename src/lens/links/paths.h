// Ways from one entity to another, along a lens's joins.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::lens {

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
// path. A path of declared joins wins a tie with one that has an inferred join.
std::vector<Path> nearest_paths(const Lens& lens, EntityId from, EntityId to,
                                const std::vector<EntityId>& via = {});

// The same by steps to one row alone.
std::vector<Path> nearest_paths_to_one(const Lens& lens, EntityId from, EntityId to);

// The entity's own time field, else the nearest reached many-to-one; several if they tie.
std::vector<MemberRef> nearest_times(const Lens& lens, EntityId entity);

// For a message: the entities that each passes through.
std::string paths_text(const Lens& lens, const std::vector<Path>& paths);

// The entity's member of that name, if it is one of its `partitioned_by`.
const Member* find_partition(const Entity& entity, const std::string& name);

// Whether the row that the step meets depends on more than the row that it starts from.
bool reads_measured_row(const Lens& lens, const Step& step);

// Whether no index proves that the step meets one row.
inline bool is_unproven(const Lens& lens, const Step& step) {
  const Join& join = lens.joins[step.join];
  return step.to == join.right ? join.right_unproven : join.left_unproven;
}

// Whether a row is left out when the one row that it meets across this step is.
bool cascades(const Lens& lens, const Step& step);
std::vector<Step> cascading_steps(const Lens& lens, EntityId entity);

}  // namespace dst::lens
