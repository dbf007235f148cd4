// The Fields that a name may mean, by names, roles and aliases, and which of them is nearest.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "lens/lens.h"
#include "query/forms/names/document.h"
#include "query/query.h"

namespace dst::query {

// The entities whose rows a field is read from.
using Origins = std::vector<EntityId>;

// The entities whose rows the figure's aggregates read.
void add_origins(const lens::Lens& lens, const Value& figure, Origins& origins);

struct Sense {
  Field field;
  bool by_alias = false;  // Some part of the name is not the lens's own.
  bool is_bare = false;   // A member, with no entity before it.
};

// The name_key of each of a lens's names that has been compared, since they are slow to make.
using NameKeys = std::unordered_map<std::string, std::string>;

// Of "country", "customer" or "order.customer.country", with no grain. None is internal.
std::vector<Sense> senses_of(const lens::Lens& lens, std::string_view name, NameKeys& keys);

// Several if they tie, each with just the `via` that it needs. With no origins, all are as near.
std::vector<Field> nearest_fields(const lens::Lens& lens, std::vector<Sense> senses,
                                  const Origins& origins);

// The names to suggest in place of an unknown one, spelled as fully as that is.
Words field_names(const lens::Lens& lens, std::string_view unknown);

// Without the steps that change no path from the origins.
Field with_least_via(const lens::Lens& lens, Field field, const Origins& origins);

}  // namespace dst::query
