#include "query/query.h"

#include <tuple>

namespace dst::query {

// Defaulted, these make clang 14 recurse through the types until it crashes.
bool Value::operator==(const Value& other) const { return node == other.node; }
bool Test::operator==(const Test& other) const { return node == other.node; }

bool Query::operator==(const Query& other) const {
  const auto parts = [](const Query& query) {
    const auto& [rows, distinct, keys, figures, where, having, fill, top, order, limit] = query;
    return std::tie(rows, distinct, keys, figures, where, having, fill, top, order, limit);
  };
  return parts(*this) == parts(other);
}

}  // namespace dst::query
