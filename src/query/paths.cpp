#include "query/paths.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "base/error.h"

namespace dst::query {
namespace {

constexpr std::size_t max_ties = 8;

// How a path arrived at an entity, which is all that the cost of going on depends on.
enum Arrival : std::size_t { only_to_one, after_to_one, after_to_many, arrivals };

using Links = std::vector<std::vector<Step>>;  // The steps out of each entity.

Links links_of(const lens::Lens& lens) {
  Links links(lens.entities.size());
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const lens::Join& join = lens.joins[i];
    links[join.left].push_back({i, join.right, !join.right_is_one});
    links[join.right].push_back({i, join.left, !join.left_is_one});
  }
  return links;
}

bool visits(const Path& path, EntityId entity) {
  return std::ranges::any_of(path, [&](const Step& step) { return step.to == entity; });
}

Arrival arrival_of(const Path& path) {
  if (!distance(path).to_many) return only_to_one;
  return path.back().to_many ? after_to_many : after_to_one;
}

// The best few paths that end in the same state. Keeping only these bounds the search.
struct Best {
  Distance distance;
  std::vector<Path> paths;

  bool admit(const Path& path) {
    const Distance offered = query::distance(path);
    if (!paths.empty() && offered > distance) return false;
    if (offered < distance) paths.clear();
    if (paths.size() == max_ties) return false;
    distance = offered;
    paths.push_back(path);
    return true;
  }
};

// Extends each of `starts` to `goal`, through none of `avoided`.
std::vector<Path> extend(const Links& links, EntityId origin, const std::vector<Path>& starts,
                         EntityId goal, const std::vector<EntityId>& avoided) {
  std::vector<std::array<Best, arrivals>> best(links.size());
  std::deque<Path> open(starts.begin(), starts.end());
  for (; !open.empty(); open.pop_front()) {
    check_interrupts();
    Path& path = open.front();
    const EntityId here = path.empty() ? origin : path.back().to;
    if (here == goal) continue;
    for (const Step& step : links[here]) {
      if (step.to == origin || visits(path, step.to)) continue;
      if (std::ranges::find(avoided, step.to) != avoided.end()) continue;
      path.push_back(step);
      if (best[step.to][arrival_of(path)].admit(path)) open.push_back(path);
      path.pop_back();
    }
  }
  std::vector<Path> found;
  for (const Best& state : best[goal]) {
    found.insert(found.end(), state.paths.begin(), state.paths.end());
  }
  return found;
}

}  // namespace

Distance distance(const Path& path) {
  Distance result{.steps = path.size()};
  for (std::size_t i = 0; i < path.size(); ++i) {
    if (!path[i].to_many) continue;
    result.to_many = true;
    if (i > 0 && !path[i - 1].to_many) ++result.turns;
  }
  return result;
}

std::vector<Path> nearest_paths(const lens::Lens& lens, EntityId from, EntityId to,
                                const std::vector<EntityId>& via) {
  std::vector<EntityId> stops = {from};
  stops.insert(stops.end(), via.begin(), via.end());
  stops.push_back(to);
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
  std::vector<Path> paths = {Path{}};
  if (stops.size() == 1) return paths;

  const Links links = links_of(lens);
  for (auto stop = stops.begin() + 1; stop != stops.end(); ++stop) {
    paths = extend(links, from, paths, *stop, {stop + 1, stops.end()});
  }
  Best nearest;
  for (const Path& path : paths) nearest.admit(path);
  return std::move(nearest.paths);
}

std::vector<Field> time_fields(const lens::Lens& lens, EntityId entity) {
  if (const auto own = lens.entities[entity].time) return {Field{entity, own}};

  const Links links = links_of(lens);
  std::vector<bool> seen(links.size());
  seen[entity] = true;
  std::vector<Field> found;
  for (std::vector<EntityId> ring = {entity}; !ring.empty() && found.empty();) {
    std::vector<EntityId> next;
    for (const EntityId here : ring) {
      for (const Step& step : links[here]) {
        if (step.to_many || seen[step.to]) continue;
        seen[step.to] = true;
        next.push_back(step.to);
        if (const auto time = lens.entities[step.to].time) found.push_back({step.to, time});
      }
    }
    ring = std::move(next);
  }
  return found;
}

}  // namespace dst::query
