#include "lens/links/paths.h"

#include <algorithm>
#include <array>
#include <deque>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

constexpr std::size_t max_ties = 8;

// How a path arrived at an entity, which is all that the cost of going on depends on.
enum Arrival : std::size_t { only_to_one, after_to_one, after_to_many, arrivals };

using Links = std::vector<std::vector<Step>>;  // The steps out of each entity.

Links links_of(const Lens& lens) {
  Links links(lens.entities.size());
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const Join& join = lens.joins[i];
    links[join.left].push_back({i, join.right, !join.right_is_one});
    links[join.right].push_back({i, join.left, !join.left_is_one});
  }
  return links;
}

bool visits(const Path& path, EntityId entity) {
  return std::ranges::any_of(path, [&](const Step& step) { return step.to == entity; });
}

// A role may repeat a plain join. To go down one and up the other only leads back to the same row.
bool turns_back(const Lens& lens, const Path& path, const Step& step) {
  if (path.empty()) return false;
  const Join& down = lens.joins[path.back().join];
  const Join& up = lens.joins[step.join];
  const auto original = [&](EntityId id) { return lens.entities[id].role_of.value_or(id); };
  return path.back().to == down.left && up.left == down.left && !up.left_columns.empty() &&
         up.left_columns == down.left_columns && up.right_columns == down.right_columns &&
         original(up.right) == original(down.right);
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
    const Distance offered = lens::distance(path);
    if (!paths.empty() && offered > distance) return false;
    if (offered < distance) paths.clear();
    if (paths.size() == max_ties) return false;
    distance = offered;
    paths.push_back(path);
    return true;
  }
};

// Extends each of `starts` to `goal`, through none of `avoided`.
std::vector<Path> extend(const Lens& lens, const Links& links, EntityId origin,
                         const std::vector<Path>& starts, EntityId goal,
                         const std::vector<EntityId>& avoided) {
  std::vector<std::array<Best, arrivals>> best(links.size());
  std::deque<Path> open(starts.begin(), starts.end());
  for (; !open.empty(); open.pop_front()) {
    check_interrupts();
    Path& path = open.front();
    const EntityId here = path.empty() ? origin : path.back().to;
    if (here == goal) continue;
    for (const Step& step : links[here]) {
      if (step.to == origin || visits(path, step.to) || turns_back(lens, path, step)) continue;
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

// An inferred join does not unsettle what the declared ones decide.
std::vector<Path> declared_first(const Lens& lens, std::vector<Path> paths) {
  prefer(paths, [&](const Path& path) {
    return std::ranges::none_of(path,
                                [&](const Step& step) { return lens.joins[step.join].inferred; });
  });
  return paths;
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

std::vector<Path> nearest_paths(const Lens& lens, EntityId from, EntityId to,
                                const std::vector<EntityId>& via) {
  std::vector<EntityId> stops = {from};
  stops.insert(stops.end(), via.begin(), via.end());
  stops.push_back(to);
  stops.erase(std::unique(stops.begin(), stops.end()), stops.end());
  std::vector<Path> paths = {Path{}};
  if (stops.size() == 1) return paths;

  const Links links = links_of(lens);
  for (auto stop = stops.begin() + 1; stop != stops.end(); ++stop) {
    paths = extend(lens, links, from, paths, *stop, {stop + 1, stops.end()});
  }
  Best nearest;
  for (const Path& path : paths) nearest.admit(path);
  return declared_first(lens, std::move(nearest.paths));
}

std::vector<Path> nearest_paths_to_one(const Lens& lens, EntityId from, EntityId to) {
  if (from == to) return {Path{}};
  Links links = links_of(lens);
  for (std::vector<Step>& steps : links)
    std::erase_if(steps, [](const Step& step) { return step.to_many; });
  return declared_first(lens, extend(lens, links, from, {Path{}}, to, {}));
}

std::vector<MemberRef> nearest_times(const Lens& lens, EntityId entity) {
  if (const auto own = lens.entities[entity].time) return {{entity, *own}};

  const Links links = links_of(lens);
  std::vector<bool> seen(links.size());
  std::vector<bool> is_inferred(links.size());  // The way to it is.
  seen[entity] = true;
  std::vector<MemberRef> found;
  for (std::vector<EntityId> ring = {entity}; !ring.empty() && found.empty();) {
    std::vector<EntityId> next;
    for (const EntityId here : ring) {
      for (const Step& step : links[here]) {
        if (step.to_many || seen[step.to]) continue;
        seen[step.to] = true;
        is_inferred[step.to] = is_inferred[here] || lens.joins[step.join].inferred;
        next.push_back(step.to);
        if (const auto time = lens.entities[step.to].time) found.push_back({step.to, *time});
      }
    }
    ring = std::move(next);
  }
  prefer(found, [&](MemberRef time) { return !is_inferred[time.entity]; });
  return found;
}

std::string paths_text(const Lens& lens, const std::vector<Path>& paths) {
  std::vector<std::string> ways;
  for (const Path& path : paths) {
    std::vector<std::string> stops;
    for (std::size_t i = 0; i + 1 < path.size(); ++i) {
      stops.push_back(in_quotes(lens.entities[path[i].to].name));
    }
    ways.push_back(stops.empty() ? "directly" : "through " + join(stops, ", "));
  }
  return join(ways, " and ");
}

const Member* find_partition(const Entity& entity, const std::string& name) {
  for (const MemberId id : entity.partitioned_by) {
    if (same_name(entity.members[id].name, name)) return &entity.members[id];
  }
  return nullptr;
}

bool reads_measured_row(const Lens& lens, const Step& step) {
  return lens.joins[step.join].at_row_time || !lens.entities[step.to].partitioned_by.empty();
}

bool cascades(const Lens& lens, const Step& step) {
  const Join& join = lens.joins[step.join];
  const bool is_plain_many_to_one =
      join.left_is_one != join.right_is_one && !lens.entities[join.right].role_of;
  return !step.to_many && join.population_cascades.value_or(is_plain_many_to_one);
}

// A role's copy belongs to whatever its original does.
std::vector<Step> cascading_steps(const Lens& lens, EntityId entity) {
  const EntityId original = lens.entities[entity].role_of.value_or(entity);
  std::vector<Step> steps;
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const Join& join = lens.joins[i];
    const Step forward{i, join.right, !join.right_is_one};
    const Step backward{i, join.left, !join.left_is_one};
    const auto starts_at = [&](EntityId side) { return side == entity || side == original; };
    if (starts_at(join.left) && join.right != entity && cascades(lens, forward)) {
      steps.push_back(forward);
    } else if (starts_at(join.right) && cascades(lens, backward)) {
      steps.push_back(backward);
    }
  }
  return steps;
}

}  // namespace dst::lens
