#include "lens/links/paths.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

#include "base/lists.h"
#include "base/strings.h"
#include "lens/links/graph.h"
#include "lens/links/path_search.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

// The searches from the entities that questions have named. All lenses share one allowance.
class RecentSearches {
 public:
  explicit RecentSearches(const Lens& lens) : lens_(lens) {}
  RecentSearches(const RecentSearches&) = delete;
  RecentSearches& operator=(const RecentSearches&) = delete;
  ~RecentSearches() { forget(); }

  // It lasts until the next call.
  const PathSearch& from(EntityId origin, bool only_to_one) {
    const EntityId key = 2 * origin + (only_to_one ? 1 : 0);
    if (const auto known = searches_.find(key); known != searches_.end()) return known->second;
    PathSearch search(lens_, origin, {Path{}}, {only_to_one});
    if (all_bytes_ > most_bytes && bytes_ > least_bytes) forget();
    bytes_ += search.bytes();
    all_bytes_ += search.bytes();
    return searches_.emplace(key, std::move(search)).first->second;
  }

 private:
  static constexpr std::size_t most_bytes = std::size_t{16} << 20U;
  static constexpr std::size_t least_bytes = std::size_t{64} << 10U;  // That any lens may keep.
  static inline std::size_t all_bytes_ = 0;

  void forget() {
    searches_.clear();
    all_bytes_ -= std::exchange(bytes_, 0);
  }

  const Lens& lens_;
  std::unordered_map<EntityId, PathSearch> searches_;
  std::size_t bytes_ = 0;
};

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

  if (stops.size() == 2) {
    paths = derived<RecentSearches>(lens)->from(from, false).paths_to(to);
  } else {
    for (auto stop = stops.begin() + 1; stop != stops.end(); ++stop) {
      paths = PathSearch(lens, from, paths, {.goal = *stop, .avoided = {stop + 1, stops.end()}})
                  .paths_to(*stop);
    }
  }
  if (paths.size() < 2) return paths;
  const Distance least = distance(*std::ranges::min_element(paths, {}, distance));
  std::erase_if(paths, [&](const Path& path) { return distance(path) != least; });
  paths.resize(std::min(paths.size(), PathSearch::max_ties));
  return declared_first(lens, std::move(paths));
}

std::optional<Distance> nearest_distance(const Lens& lens, EntityId from, EntityId to) {
  if (from == to) return Distance{};
  return derived<RecentSearches>(lens)->from(from, false).distance_to(to);
}

std::vector<Path> nearest_paths_to_one(const Lens& lens, EntityId from, EntityId to) {
  if (from == to) return {Path{}};
  return declared_first(lens, derived<RecentSearches>(lens)->from(from, true).paths_to(to));
}

std::vector<MemberRef> nearest_times(const Lens& lens, EntityId entity) {
  if (const auto own = lens.entities[entity].time) return {{entity, *own}};

  const auto graph = graph_of(lens);
  const auto& links = graph->steps;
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
