#include "lens/load/routes.h"

#include <algorithm>
#include <deque>
#include <map>
#include <tuple>
#include <utility>

#include "base/error.h"
#include "base/strings.h"

namespace dst::lens {
namespace {

// Turns, hops, and whether any is to many.
using Remoteness = std::tuple<std::size_t, std::size_t, bool>;

Remoteness remoteness(const Route& route) {
  std::size_t turns = 0;
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (route[i].to_many && !route[i - 1].to_many) ++turns;
  }
  return {turns, route.size(), std::ranges::any_of(route, &Hop::to_many)};
}

// Two routes are enough to show a tie, and keeping no more bounds the search.
bool keep_if_nearest(std::vector<Route>& nearest, const Route& route) {
  if (!nearest.empty() && remoteness(route) < remoteness(nearest.front())) nearest.clear();
  if (!nearest.empty() && remoteness(route) > remoteness(nearest.front())) return false;
  if (nearest.size() == 2) return false;
  nearest.push_back(route);
  return true;
}

std::vector<Hop> hops_from(const Lens& lens, EntityId entity) {
  std::vector<Hop> hops;
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const Join& link = lens.joins[i];
    if (link.left == entity) hops.push_back({i, link.right, !link.right_is_one});
    if (link.right == entity) hops.push_back({i, link.left, !link.left_is_one});
  }
  return hops;
}

std::vector<Route> search_routes(const Lens& lens, EntityId from, EntityId to, bool only_to_one) {
  std::vector<Route> found;
  // By all that the cost of going on depends on: the end, the last hop, and any hop to many.
  std::map<std::tuple<EntityId, bool, bool>, std::vector<Route>> best;
  for (std::deque<Route> open(1); !open.empty(); open.pop_front()) {
    check_interrupts();
    Route& route = open.front();
    const EntityId here = route.empty() ? from : route.back().to;
    if (here == to) {
      keep_if_nearest(found, route);
      continue;
    }
    for (const Hop& hop : hops_from(lens, here)) {
      const bool returns = hop.to == from || std::ranges::count(route, hop.to, &Hop::to) > 0;
      if (returns || (only_to_one && hop.to_many)) continue;
      route.push_back(hop);
      const bool fans_out = std::ranges::any_of(route, &Hop::to_many);
      if (keep_if_nearest(best[{hop.to, hop.to_many, fans_out}], route)) open.push_back(route);
      route.pop_back();
    }
  }
  return found;
}

}  // namespace

std::vector<Route> nearest_routes(const Lens& lens, EntityId from, EntityId to) {
  return search_routes(lens, from, to, false);
}

std::vector<Route> nearest_routes_to_one(const Lens& lens, EntityId from, EntityId to) {
  return search_routes(lens, from, to, true);
}

std::string routes_text(const Lens& lens, const std::vector<Route>& routes) {
  std::vector<std::string> ways;
  for (const Route& route : routes) {
    std::vector<std::string> stops;
    for (std::size_t i = 0; i + 1 < route.size(); ++i) {
      stops.push_back(in_quotes(lens.entities[route[i].to].name));
    }
    ways.push_back(stops.empty() ? "directly" : "through " + join(stops, ", "));
  }
  return join(ways, " and ");
}

// A role's copy belongs to whatever its original does.
std::vector<Hop> cascading_hops(const Lens& lens, EntityId entity) {
  std::vector<Hop> hops = hops_from(lens, entity);
  if (const std::optional<EntityId> original = lens.entities[entity].role_of) {
    for (const Hop& hop : hops_from(lens, *original)) hops.push_back(hop);
  }
  std::erase_if(hops, [&](const Hop& hop) {
    const Join& link = lens.joins[hop.join];
    const bool is_plain_many_to_one =
        link.left_is_one != link.right_is_one && !lens.entities[link.right].role_of;
    return hop.to == entity || hop.to_many ||
           !link.population_cascades.value_or(is_plain_many_to_one);
  });
  return hops;
}

}  // namespace dst::lens
