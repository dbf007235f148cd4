// Matching of authored names, which ignores ASCII case as SQL does.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/lists.h"

namespace dst::lens {

std::string lower(std::string_view text);
std::string trim(std::string_view text);
bool same_name(std::string_view a, std::string_view b);

// [a-z_][a-z0-9_]*
bool is_plain_name(std::string_view name);

// With *, ? and [...], ignoring case.
bool matches_glob(std::string_view pattern, std::string_view name);

// The glob that matches just this name.
std::string as_glob(std::string_view name);

// The parts of schema.table, each of which may be in double quotes.
std::vector<std::string> split_table_name(const std::string& text);

// Well-formed UTF-8 with no NUL.
bool is_text(std::string_view bytes);

// The index of the item with that `name`. An exact match beats one that differs in case.
template <class Item>
std::optional<std::size_t> find_named(const std::vector<Item>& items, std::string_view name) {
  std::optional<std::size_t> found;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (items[i].name == name) return i;
    if (!found && same_name(items[i].name, name)) found = i;
  }
  return found;
}

template <class Item>
std::vector<std::string> names_of(const std::vector<Item>& items) {
  std::vector<std::string> names;
  names.reserve(items.size());
  for (const Item& item : items) names.push_back(item.name);
  return names;
}

template <class List, class Item>
bool contains(const List& list, const Item& item) {
  return std::find(list.begin(), list.end(), item) != list.end();
}

}  // namespace dst::lens
