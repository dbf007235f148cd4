// Which of the many tables that share a name or a value a question could mean.
//
// With nothing to say whose it is, "amount" has a meaning for each table that has one. Past a few
// dozen, only those nearest to the question's other words are built. The interpreter builds them
// all after all, unless its best reading is one that the others could not have matched.
#pragma once

#include <cstddef>
#include <vector>

#include "read/meaning/build.h"

namespace dst::read {

struct Namesake {
  std::size_t index = 0;   // Among those given.
  bool is_sample = false;  // Some that were left out may do as well.
};

// Of meanings with these entities, those to build, in order.
std::vector<Namesake> likely_namesakes(Context& context, const std::vector<EntityId>& entities);

// Keeps the likely ones of `items`, and gives the entities of those that are only samples.
template <class Item, class EntityOf>
std::vector<EntityId> keep_likely(Context& context, std::vector<Item>& items, EntityOf entity_of) {
  std::vector<EntityId> entities;
  entities.reserve(items.size());
  for (const Item& item : items) entities.push_back(entity_of(item));
  std::vector<Item> kept;
  std::vector<EntityId> samples;
  for (const Namesake& one : likely_namesakes(context, entities)) {
    kept.push_back(std::move(items[one.index]));
    if (one.is_sample) samples.push_back(entities[one.index]);
  }
  items = std::move(kept);
  return samples;
}

}  // namespace dst::read
