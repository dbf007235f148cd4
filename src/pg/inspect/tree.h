// The server's walks over its trees, with callbacks that keep their types. Call them inside
// server().
#pragma once

#include <type_traits>

#include "pg/edge/postgres.h"

extern "C" {
#include <access/sysattr.h>
#include <nodes/nodeFuncs.h>
#include <nodes/parsenodes.h>
}

namespace dst::pg {

inline ::Node* as_node(const void* node) { return static_cast<::Node*>(const_cast<void*>(node)); }

// Of a set that the server keeps of a table's columns, system columns included.
inline bool is_among(const Bitmapset* columns, int column) {
  return bms_is_member(column - FirstLowInvalidHeapAttributeNumber, columns);
}

template <class Result, class State>
auto as_callback(Result (*function)(::Node*, State*)) {
#if PG_VERSION_NUM >= 160000
  return function;
#else
  return reinterpret_cast<Result (*)()>(reinterpret_cast<void (*)()>(function));
#endif
}

template <class State>
bool walk_children(::Node* node, bool (*walker)(::Node*, State*), State* state) {
  const auto callback = as_callback(walker);
  if (IsA(node, Query)) return query_tree_walker(castNode(Query, node), callback, state, 0);
  return expression_tree_walker(node, callback, state);
}

inline bool add_part(::Node* node, List** parts) {
  if (node == nullptr) return false;
  if (IsA(node, List)) return walk_children(node, add_part, parts);
  *parts = lappend(*parts, node);
  return false;
}

// The expressions that an expression is directly made of.
inline List* direct_parts(::Node* expression) {
  List* parts = NIL;
  walk_children(expression, add_part, &parts);
  return parts;
}

// A copy of an expression, with each of its parts as `mutator` gives it.
template <class State>
::Node* mutate_children(::Node* node, ::Node* (*mutator)(::Node*, State*), State* state) {
  return expression_tree_mutator(node, as_callback(mutator),
                                 const_cast<std::remove_const_t<State>*>(state));
}

}  // namespace dst::pg
