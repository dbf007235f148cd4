#include "lens/links/graph.h"

namespace dst::lens {

Graph::Graph(const Lens& lens) : steps(lens.entities.size()), roles(lens.entities.size()) {
  for (std::size_t i = 0; i < lens.joins.size(); ++i) {
    const Join& join = lens.joins[i];
    steps[join.left].push_back({i, join.right, !join.right_is_one});
    steps[join.right].push_back({i, join.left, !join.left_is_one});
  }
  for (EntityId id = 0; id < lens.entities.size(); ++id) {
    if (const auto original = lens.entities[id].role_of) roles[*original].push_back(id);
  }
}

std::vector<std::size_t> Graph::hops_from(const std::vector<EntityId>& starts) const {
  std::vector<std::size_t> hops(steps.size(), unlinked);
  std::vector<EntityId> reached;
  reached.reserve(steps.size());
  const auto reach = [&](EntityId entity, std::size_t count) {
    if (hops[entity] != unlinked) return;
    hops[entity] = count;
    reached.push_back(entity);
  };
  for (const EntityId start : starts) reach(start, 0);
  for (std::size_t next = 0; next < reached.size() && reached.size() < steps.size(); ++next) {
    const EntityId here = reached[next];
    for (const Step& step : steps[here]) reach(step.to, hops[here] + 1);
  }
  return hops;
}

std::vector<const Join*> joins_from(const Lens& lens, EntityId left) {
  const auto graph = graph_of(lens);
  std::vector<const Join*> joins;
  for (const Step& step : graph->steps[left]) {
    const Join* join = &lens.joins[step.join];
    if (join->left == left && (joins.empty() || joins.back() != join)) joins.push_back(join);
  }
  return joins;
}

}  // namespace dst::lens
