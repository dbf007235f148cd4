// Visiting the nodes of a Query.
#pragma once

#include <concepts>
#include <type_traits>
#include <variant>

#include "base/error.h"
#include "query/query.h"

namespace dst::query {

template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

template <class Node, class... Kinds>
concept Is = (std::same_as<std::remove_cvref_t<Node>, Kinds> || ...);

// Calls `visit` with each Value, Test, Query and Field that the node holds directly.
template <class Node, class Visit>
void for_each_part(Node& node, Visit& visit) {
  if constexpr (Is<Node, Value, Test>) {
    std::visit([&](auto& kind) { for_each_part(kind, visit); }, node.node);
  } else if constexpr (Is<Node, Field>) {
    visit(node);
  } else if constexpr (Is<Node, Per>) {
    for (auto& key : node.keys) visit(key);
    visit(*node.of);
  } else if constexpr (Is<Node, Written>) {
    for (auto& field : node.fields) visit(field);
  } else if constexpr (Is<Node, Arithmetic>) {
    visit(*node.left);
    visit(*node.right);
  } else if constexpr (Is<Node, Duration>) {
    visit(*node.from);
    visit(*node.to);
  } else if constexpr (Is<Node, Aggregate>) {
    if (node.of) visit(**node.of);
    if (node.by) visit(*node.by);
  } else if constexpr (Is<Node, Only>) {
    visit(*node.of);
    visit(*node.where);
  } else if constexpr (Is<Node, Total, Moved, Summary, Across>) {
    visit(*node.of);
  } else if constexpr (Is<Node, Compare>) {
    visit(node.left);
    visit(node.right);
  } else if constexpr (Is<Node, OneOf, Matches>) {
    visit(node.field);
  } else if constexpr (Is<Node, Missing>) {
    visit(node.value);
  } else if constexpr (Is<Node, Stated>) {
    for (auto& value : node.values) visit(value);
  } else if constexpr (Is<Node, During>) {
    visit(node.time);
  } else if constexpr (Is<Node, All, Together, Any>) {
    for (auto& test : node.tests) visit(test);
  } else if constexpr (Is<Node, Not>) {
    visit(*node.test);
  } else if constexpr (Is<Node, Some, Every>) {
    visit(node.rows);
    if constexpr (Is<Node, Every>) visit(*node.among);
    visit(*node.test);
  } else if constexpr (Is<Node, Among>) {
    visit(node.field);
    visit(*node.rows);
  } else if constexpr (Is<Node, Query>) {
    for (auto& key : node.keys) visit(key.value);
    for (auto& figure : node.figures) visit(figure);
    for (auto& test : node.where) visit(test);
    for (auto& test : node.having) visit(test);
    if (node.top) visit(node.top->order.by);
    for (auto& order : node.order) visit(order.by);
  }
}

// Calls `enter` with the node and, where that gives true, with all that it holds, at any depth.
// `enter` takes a Value, a Test, a Query and a Field.
template <class Node, class Enter>
void walk(Node& node, const Enter& enter) {
  check_interrupts();
  if (!enter(node)) return;
  if constexpr (!Is<Node, Field>) {
    auto visit = [&](auto& part) { walk(part, enter); };
    for_each_part(node, visit);
  }
}

// Visits each Value that the node holds and, where `enter` returns true, those inside it.
template <class Node, class Enter>
void walk_values(Node& node, const Enter& enter) {
  walk(node, Overloaded{enter, [](Is<Test, Query, Field> auto&) { return true; }});
}

}  // namespace dst::query
