// Vectors as small sets that keep their order.
#pragma once

#include <algorithm>
#include <utility>
#include <vector>

namespace dst {

template <class Item>
void add_once(std::vector<Item>& list, Item item) {
  if (std::find(list.begin(), list.end(), item) == list.end()) list.push_back(std::move(item));
}

}  // namespace dst
