#include "read/meaning/namesakes.h"

#include <algorithm>

#include "base/error.h"
#include "lens/links/graph.h"
#include "query/expressions.h"

namespace dst::read {
namespace {

constexpr std::size_t most_namesakes = 24;  // Up to this many are all built.
constexpr std::size_t nearest_to_all = 8;   // More than a clarification offers.
constexpr std::size_t nearest_to_each = 4;

std::vector<EntityId> entities_in(const lens::Lens& lens, const Span& span) {
  std::vector<EntityId> entities;
  entities.reserve(span.values.size() + span.senses.size());
  for (const StoredValue& value : span.values) entities.push_back(value.entity);
  if (span.category >= Category::aside) return entities;
  for (const Sense& sense : span.senses) {
    if (sense.kind == Sense::Kind::verb) {
      entities.push_back(lens.joins[sense.index].left);
      entities.push_back(lens.joins[sense.index].right);
    } else if (sense.kind == Sense::Kind::term) {
      for (const EntityId read : query::entities_read(*lens.terms[sense.index].predicate))
        entities.push_back(read);
    } else {
      entities.push_back(sense.entity);
    }
  }
  return entities;
}

Nearness nearness_in(const Context& context) {
  const auto graph = lens::graph_of(context.lens);
  Nearness nearness{std::vector<std::size_t>(context.lens.entities.size())};
  const auto add = [&](const std::vector<EntityId>& holders) {
    if (holders.empty()) return;
    check_interrupts();
    std::vector<std::size_t> hops = graph->hops_from(holders);
    for (EntityId id = 0; id < hops.size(); ++id)
      nearness.to_all[id] += std::min(hops[id], hops.size());
    if (holders.size() <= most_namesakes) nearness.to_each.push_back(std::move(hops));
  };
  for (const Span& span : context.lattice) add(entities_in(context.lens, span));
  if (const auto* earlier = context.earlier.as<Ask>()) {
    if (const std::optional<EntityId> root = root_of(*earlier)) add({*root});
  }
  return nearness;
}

}  // namespace

std::vector<Namesake> likely_namesakes(Context& context, const std::vector<EntityId>& entities) {
  std::vector<Namesake> likely;
  if (entities.size() <= most_namesakes || context.namesakes == Context::Namesakes::all) {
    for (std::size_t index = 0; index < entities.size(); ++index) likely.push_back({index});
    return likely;
  }
  if (!context.nearness) context.nearness = nearness_in(context);
  const Nearness& nearness = *context.nearness;

  // A role comes after its original, whose meaning is the plainer.
  std::vector<bool> is_kept(entities.size());
  std::vector<std::pair<std::size_t, std::size_t>> ranked(entities.size());
  const auto keep_nearest = [&](const std::vector<std::size_t>& hops, std::size_t count) {
    for (std::size_t index = 0; index < entities.size(); ++index) {
      const bool is_role = context.lens.entities[entities[index]].role_of.has_value();
      ranked[index] = {hops[entities[index]], index + (is_role ? entities.size() : 0)};
      if (hops[entities[index]] == 0 && &hops != &nearness.to_all) is_kept[index] = true;
    }
    std::partial_sort(ranked.begin(), ranked.begin() + static_cast<long>(count), ranked.end());
    for (std::size_t place = 0; place < count; ++place)
      is_kept[ranked[place].second % entities.size()] = true;
  };
  keep_nearest(nearness.to_all, nearest_to_all);
  for (const std::vector<std::size_t>& hops : nearness.to_each) keep_nearest(hops, nearest_to_each);

  std::size_t nearest_left_out = lens::Graph::unlinked;
  for (std::size_t index = 0; index < entities.size(); ++index) {
    if (!is_kept[index])
      nearest_left_out = std::min(nearest_left_out, nearness.to_all[entities[index]]);
  }
  for (std::size_t index = 0; index < entities.size(); ++index) {
    if (!is_kept[index]) continue;
    const EntityId entity = entities[index];
    const auto is_named = [&](const std::vector<std::size_t>& hops) { return hops[entity] == 0; };
    const auto is_beside = [&](const std::vector<std::size_t>& hops) { return hops[entity] <= 1; };
    // Further off, a way with fewer joins can be the more far-fetched.
    const bool stands_out = std::ranges::any_of(nearness.to_each, is_named)
                                ? nearness.to_all[entity] <= nearest_left_out
                                : !nearness.to_each.empty() &&
                                      std::ranges::all_of(nearness.to_each, is_beside) &&
                                      nearness.to_all[entity] < nearest_left_out;
    likely.push_back({index, !stands_out});
  }
  return likely;
}

}  // namespace dst::read
