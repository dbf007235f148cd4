// A lens's joins and roles by entity, so that no question has to go through them all.
#pragma once

#include <cstddef>
#include <limits>
#include <memory>
#include <optional>
#include <vector>

#include "lens/derived.h"
#include "lens/links/paths.h"

namespace dst::lens {

struct Graph {
  static constexpr std::size_t unlinked = std::numeric_limits<std::size_t>::max();

  explicit Graph(const Lens& lens);

  // For each entity, the fewest joins between it and any of these.
  [[nodiscard]] std::vector<std::size_t> hops_from(const std::vector<EntityId>& starts) const;

  std::vector<std::vector<Step>> steps;      // Out of each entity, in the order of the joins.
  std::vector<std::vector<EntityId>> roles;  // The copies of each entity.
};

inline std::shared_ptr<const Graph> graph_of(const Lens& lens) { return derived<Graph>(lens); }

// That of the nearest paths, without making them. In paths.cpp.
std::optional<Distance> nearest_distance(const Lens& lens, EntityId from, EntityId to);

// The joins that have the entity on their left, in order.
std::vector<const Join*> joins_from(const Lens& lens, EntityId left);

}  // namespace dst::lens
