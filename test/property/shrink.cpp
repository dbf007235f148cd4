#include "shrink.h"

#include <vector>

#include "query/walk.h"

namespace dst::property {
namespace {

using namespace query;

template <class Node, class Item>
void add_without_each(const Node& node, std::vector<Item> Node::*list, std::vector<Node>& smaller) {
  for (std::ptrdiff_t i = 0; i < std::ssize(node.*list); ++i) {
    std::vector<Item>& items = smaller.emplace_back(node).*list;
    items.erase(items.begin() + i);
  }
}

// The parts of a Value or a Test that could stand in its place.
template <class Node>
std::vector<Node> own_parts(const Node& node) {
  std::vector<Node> parts;
  const auto add = Overloaded{[&](const Node& part) { parts.push_back(part); }, [](const auto&) {}};
  for_each_part(node, add);
  return parts;
}

std::vector<Test> simpler(const Test& test) { return own_parts(test); }

std::vector<Value> simpler(const Value& value) {
  std::vector<Value> smaller = own_parts(value);
  if (const auto* one = value.as<Aggregate>(); one != nullptr && one->of) {
    smaller.push_back({Aggregate{.entity = one->entity}});
  }
  if (const auto* one = value.as<Metric>()) smaller.push_back({Aggregate{.entity = one->entity}});
  return smaller;
}

std::vector<Field> simpler(const Field& field) {
  if (field.via.empty()) return {};
  return {{field.entity, field.member, field.grain}};
}

std::vector<Query> simpler(const Query& query) {
  std::vector<Query> smaller;
  if (query.limit) smaller.emplace_back(query).limit.reset();
  if (query.top) smaller.emplace_back(query).top.reset();
  if (query.fill != Fill::none) smaller.emplace_back(query).fill = Fill::none;
  if (!query.limit) add_without_each(query, &Query::order, smaller);
  add_without_each(query, &Query::having, smaller);
  if (query.figures.size() > 1) add_without_each(query, &Query::figures, smaller);
  add_without_each(query, &Query::where, smaller);
  if (query.fill == Fill::none || query.keys.size() > 1)
    add_without_each(query, &Query::keys, smaller);
  for (std::size_t i = 0; i < query.keys.size(); ++i) {
    if (query.keys[i].not_null) smaller.emplace_back(query).keys[i].not_null = false;
  }
  return smaller;
}

}  // namespace

Query shrink(Query query, const std::function<bool(const Query&)>& fails) {
  for (bool shrunk = true; shrunk;) {
    shrunk = false;
    walk(query, [&](auto& node) {
      const auto before = node;
      for (const auto& smaller : simpler(before)) {
        node = smaller;
        if (fails(query)) return shrunk = true;
      }
      node = before;
      return true;
    });
  }
  return query;
}

}  // namespace dst::property
