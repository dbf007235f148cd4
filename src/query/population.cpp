#include "query/population.h"

#include <algorithm>

#include "base/error.h"
#include "query/stop.h"

namespace dst::query {
namespace {

constexpr std::size_t max_cascade_paths = 64;

bool leads_to_a_filter(const lens::Lens& lens, EntityId from, std::vector<bool> seen) {
  for (std::vector<EntityId> open = {from}; !open.empty();) {
    check_interrupts();
    const EntityId here = open.back();
    open.pop_back();
    if (seen[here]) continue;
    if (lens.entities[here].population_filter) return true;
    seen[here] = true;
    for (const Step& step : cascading_steps(lens, here)) open.push_back(step.to);
  }
  return false;
}

// Only steps that will end in a path are taken, so the limit on paths bounds the search.
void add_cascade_paths(const lens::Lens& lens, EntityId here, std::vector<bool>& seen, Path& path,
                       std::vector<Path>& paths) {
  seen[here] = true;
  for (const Step& step : cascading_steps(lens, here)) {
    if (!leads_to_a_filter(lens, step.to, seen)) continue;
    path.push_back(step);
    if (lens.entities[step.to].population_filter) paths.push_back(path);
    if (paths.size() > max_cascade_paths) {
      cannot_express("population filters reach its rows in more than " +
                     std::to_string(max_cascade_paths) + " ways");
    }
    add_cascade_paths(lens, step.to, seen, path, paths);
    path.pop_back();
  }
  seen[here] = false;
}

}  // namespace

std::vector<Step> cascading_parents(const lens::Lens& lens, EntityId entity) {
  std::vector<bool> seen(lens.entities.size());
  seen[entity] = true;
  std::vector<Step> steps = cascading_steps(lens, entity);
  std::erase_if(steps, [&](const Step& step) { return !leads_to_a_filter(lens, step.to, seen); });
  return steps;
}

std::vector<Path> cascade_paths(const lens::Lens& lens, EntityId entity) {
  std::vector<Path> paths;
  const auto is_filtered = [](const lens::Entity& one) {
    return one.population_filter.has_value();
  };
  if (std::ranges::none_of(lens.entities, is_filtered)) return paths;
  std::vector<bool> seen(lens.entities.size());
  Path path;
  add_cascade_paths(lens, entity, seen, path, paths);
  return paths;
}

}  // namespace dst::query
