#include "query/query.h"

#include <tuple>

namespace dst::query {

// Defaulted, these make clang 14 recurse through the types until it crashes.
bool Value::operator==(const Value& other) const { return node == other.node; }
bool Test::operator==(const Test& other) const { return node == other.node; }

bool Query::operator==(const Query& other) const {
  const auto parts = [](const Query& query) {
    const auto& [rows, distinct, keys, figures, where, having, fill, top, order, limit, is_sample] =
        query;
    return std::tie(rows, distinct, keys, figures, where, having, fill, top, order, limit,
                    is_sample);
  };
  return parts(*this) == parts(other);
}

std::string Written::text(const std::function<std::string(const Field&)>& spell) const {
  std::vector<std::string> spelled;
  spelled.reserve(fields.size());
  for (const Field& field : fields) spelled.push_back(spell(field));
  std::string sql = parts.front();
  for (std::size_t i = 0; i < slots.size(); ++i) sql += spelled[slots[i]] + parts[i + 1];
  return sql;
}

}  // namespace dst::query
