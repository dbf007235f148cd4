// Which rows a Plan's filters keep, and which groups they fall in, found by trying every
// combination of linked rows. It shares no code with the SQL writer.
#pragma once

#include <compare>
#include <map>
#include <set>
#include <vector>

#include "tables.h"

namespace dst::property {

// One group's value. For an entity, `identity` is the key and `shown` the display.
struct Label {
  Cell identity;
  Cell shown;
  auto operator<=>(const Label&) const = default;
};

using Key = std::vector<Label>;

struct Selection {
  EntityId entity = 0;
  std::optional<plan::Field> time;
  std::vector<plan::Field> groups;
  std::vector<plan::Filter> filters;
  int months_later = 0;  // Moves `time` on before anything reads it.
};

// The rows of the entity in each group.
std::map<Key, std::set<std::size_t>> select_rows(Tables& tables, const Selection& selection);

// Numbers compare as numbers, and anything else as text.
std::partial_ordering compare_cells(const std::string& a, const std::string& b);
bool passes(std::partial_ordering order, plan::Comparison op);

}  // namespace dst::property
