// The part of a lens that a model is shown for one question, by the names that it may use.
// Hidden columns, internal members and excluded metrics are never on it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lens/lens.h"
#include "plan/plan.h"
#include "read/resolver.h"

namespace dst::model {

template <class Value>
struct Item {
  std::string name;
  Value value;
};

struct Menu {
  std::vector<lens::EntityId> entities;
  std::vector<Item<plan::Measure>> measures;  // "revenue", "count(client)", "avg(item.price)"
  std::vector<Item<plan::Field>> fields;      // "client", "client.country", "date"
  std::vector<Item<plan::Field>> buckets;     // "month"
  std::vector<Item<std::size_t>> terms;       // Those that bear on the question.
};

Menu make_menu(const lens::Lens& lens, const std::string& question,
               const std::vector<read::Mention>& mentions);

std::string menu_name(const lens::Lens& lens, const lens::Reference& reference);

template <class Value>
const Value* find_item(const std::vector<Item<Value>>& items, const std::string& name) {
  for (const Item<Value>& item : items) {
    if (item.name == name) return &item.value;
  }
  return nullptr;
}

}  // namespace dst::model
