// Vectors as small sets that keep their order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <utility>
#include <vector>

namespace dst {

template <class Item>
void add_once(std::vector<Item>& list, Item item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(std::move(item));
}

// Adds the item unless it is there, and gives its index.
template <class Item>
std::size_t place_in(std::vector<Item>& list, const Item& item) {
  const std::size_t index = std::find(list.begin(), list.end(), item) - list.begin();
  if (index == list.size()) list.push_back(item);
  return index;
}

// Keeps only the preferred items, if there are any.
template <class Item, class Test>
void prefer(std::vector<Item>& items, Test preferred) {
  if (std::ranges::any_of(items, preferred)) std::erase_if(items, std::not_fn(preferred));
}

}  // namespace dst
