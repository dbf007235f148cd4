#include "lens/links/path_search.h"

#include <algorithm>

#include "base/error.h"

namespace dst::lens {
namespace {

// A role may repeat a plain join. To go down one and up the other only leads back to the same row.
bool turns_back(const Lens& lens, const Step& last, const Step& step) {
  const Join& down = lens.joins[last.join];
  const Join& up = lens.joins[step.join];
  const auto original = [&](EntityId id) { return lens.entities[id].role_of.value_or(id); };
  return last.to == down.left && up.left == down.left &&
         original(up.right) == original(down.right) && !up.left_columns.empty() &&
         up.left_columns == down.left_columns && up.right_columns == down.right_columns;
}

}  // namespace

PathSearch::PathSearch(const Lens& lens, EntityId origin, const std::vector<Path>& starts,
                       const Bounds& bounds)
    : trails_{{.step = {.to = origin}}}, best_(lens.entities.size()) {
  constexpr std::size_t paths_per_check = 64;
  const auto graph = graph_of(lens);
  std::vector<bool> is_reached(lens.entities.size());
  std::vector<Index> open;
  for (const Path& start : starts) {
    Index path = 0;
    for (const Step& step : start) {
      trails_.push_back(extended(path, step));
      path = static_cast<Index>(trails_.size() - 1);
      is_reached[step.to] = true;
    }
    open.push_back(path);
  }
  for (std::size_t next = 0; next < open.size(); ++next) {
    if (next % paths_per_check == 0) check_interrupts();
    const Index path = open[next];
    const Step last = trails_[path].step;
    if (last.to == bounds.goal) continue;
    for (const Step& step : graph->steps[last.to]) {
      if (step.to == origin || (bounds.only_to_one && step.to_many)) continue;
      const Trail longer = extended(path, step);
      if (!is_among_best(longer) || (is_reached[step.to] && visits(path, step.to)) ||
          (path != 0 && turns_back(lens, last, step)) ||
          std::ranges::find(bounds.avoided, step.to) != bounds.avoided.end())
        continue;
      is_reached[step.to] = true;
      open.push_back(static_cast<Index>(trails_.size()));
      keep(longer);
    }
  }
}

PathSearch::Trail PathSearch::extended(Index path, const Step& step) const {
  const Trail& before = trails_[path];
  const bool turns = step.to_many && path != 0 && !before.step.to_many;
  return {step,
          {before.distance.turns + (turns ? 1 : 0), before.distance.steps + 1,
           before.distance.to_many || step.to_many},
          path};
}

PathSearch::Best& PathSearch::best_for(const Trail& trail) {
  return best_[trail.step.to][!trail.distance.to_many ? only_to_one
                              : trail.step.to_many    ? after_to_many
                                                      : after_to_one];
}

bool PathSearch::is_among_best(const Trail& trail) {
  const Best& best = best_for(trail);
  const Distance& least = trails_[best.last].distance;
  return best.ties == 0 || trail.distance < least ||
         (trail.distance == least && best.ties < max_ties);
}

bool PathSearch::visits(Index path, EntityId entity) const {
  for (; path != 0; path = trails_[path].before) {
    if (trails_[path].step.to == entity) return true;
  }
  return false;
}

void PathSearch::keep(Trail trail) {
  Best& best = best_for(trail);
  if (trail.distance < trails_[best.last].distance) best = {};
  trail.earlier_tie = best.last;
  best = {static_cast<Index>(trails_.size()), best.ties + 1};
  trails_.push_back(trail);
}

std::vector<Path> PathSearch::paths_to(EntityId goal) const {
  std::vector<Path> paths;
  for (const Best& best : best_[goal]) {
    paths.resize(paths.size() + best.ties);
    auto path = paths.rbegin();
    for (Index tie = best.last; tie != 0; tie = trails_[tie].earlier_tie, ++path) {
      path->resize(trails_[tie].distance.steps);
      Index at = tie;
      for (auto step = path->rbegin(); at != 0; at = trails_[at].before) *step++ = trails_[at].step;
    }
  }
  return paths;
}

std::optional<Distance> PathSearch::distance_to(EntityId goal) const {
  std::optional<Distance> least;
  for (const Best& best : best_[goal]) {
    const Distance& offered = trails_[best.last].distance;
    if (best.ties > 0 && (!least || offered < *least)) least = offered;
  }
  return least;
}

std::size_t PathSearch::bytes() const {
  return trails_.capacity() * sizeof(Trail) + best_.size() * sizeof(best_.front());
}

}  // namespace dst::lens
