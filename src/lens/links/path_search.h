// The nearest paths from one entity to all the others, in one search.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "lens/links/graph.h"
#include "lens/links/paths.h"

namespace dst::lens {

class PathSearch {
 public:
  static constexpr std::size_t max_ties = 8;

  struct Bounds {
    bool only_to_one = false;
    std::optional<EntityId> goal;  // No path goes on from it.
    std::vector<EntityId> avoided;
  };

  // Extends each of `starts`, which are paths from `origin`.
  PathSearch(const Lens& lens, EntityId origin, const std::vector<Path>& starts,
             const Bounds& bounds);

  // The best few for each way of arriving there, which may be at different distances.
  [[nodiscard]] std::vector<Path> paths_to(EntityId goal) const;

  // That of the nearest of them.
  [[nodiscard]] std::optional<Distance> distance_to(EntityId goal) const;

  [[nodiscard]] std::size_t bytes() const;

 private:
  using Index = std::uint32_t;

  // How a path arrived at an entity, which is all that the cost of going on depends on.
  enum Arrival : std::size_t { only_to_one, after_to_one, after_to_many, arrivals };

  // A path, as its last step and the path before that. The first is the empty one.
  struct Trail {
    Step step;
    Distance distance;
    Index before = 0;
    Index earlier_tie = 0;
  };

  // The best few paths that end in the same state. Keeping only these bounds the search.
  struct Best {
    Index last = 0;
    Index ties = 0;
  };

  [[nodiscard]] Trail extended(Index path, const Step& step) const;
  [[nodiscard]] Best& best_for(const Trail& trail);
  [[nodiscard]] bool is_among_best(const Trail& trail);
  [[nodiscard]] bool visits(Index path, EntityId entity) const;
  void keep(Trail trail);

  std::vector<Trail> trails_;
  std::vector<std::array<Best, arrivals>> best_;
};

}  // namespace dst::lens
