#include "lens/links/named_paths.h"

#include <algorithm>
#include <string>
#include <utility>

#include "base/error.h"
#include "base/lists.h"
#include "base/strings.h"
#include "lens/names.h"

namespace dst::lens {
namespace {

using Stops = std::vector<EntityId>;

constexpr std::size_t max_ways = 256;

bool answers_to(const Entity& entity, const std::string& name) {
  return same_name(entity.name, name) ||
         std::ranges::any_of(entity.known_as,
                             [&](const std::string& own) { return same_name(own, name); });
}

bool is_named(const Join& join, const Entity& goal, const std::string& name) {
  if (!join.name.empty()) return same_name(join.name, name);
  return same_name(goal.name, name) || same_name(goal.role, name);
}

void add_steps(const Lens& lens, EntityId from, const Stops& stops, const std::string& name,
               std::vector<Stops>& further) {
  check_interrupts();
  const EntityId here = stops.empty() ? from : stops.back();
  if (stops.empty() && answers_to(lens.entities[from], name)) further.push_back({from});
  for (const Join& join : lens.joins) {
    const bool is_forward = join.left == here && join.right_is_one;
    if (!is_forward && !(join.right == here && join.left_is_one)) continue;
    const EntityId to = is_forward ? join.right : join.left;
    if (to == from || contains(stops, to) || !is_named(join, lens.entities[to], name)) continue;
    if (further.size() < max_ways) further.emplace_back(stops).push_back(to);
  }
}

}  // namespace

std::vector<NamedMember> follow_names(const Lens& lens, EntityId from, std::string_view path) {
  const std::vector<std::string> names = split(path, '.');
  if (names.empty()) return {};
  std::vector<Stops> ways(1);
  for (auto name = names.begin(); name + 1 != names.end(); ++name) {
    std::vector<Stops> further;
    for (const Stops& stops : ways) add_steps(lens, from, stops, *name, further);
    ways = std::move(further);
  }
  std::vector<NamedMember> found;
  for (const Stops& stops : ways) {
    const EntityId end = stops.empty() ? from : stops.back();
    const auto member = find_named(lens.entities[end].members, names.back());
    if (member && !lens.member({end, *member}).internal) found.push_back({stops, {end, *member}});
  }
  prefer(found, [&](const NamedMember& one) { return contains(one.stops, from); });
  return found;
}

}  // namespace dst::lens
