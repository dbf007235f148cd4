// A lens beside tables that have changed since it was applied.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "lens/catalog.h"
#include "lens/lens.h"

namespace dst::lens {

// Whether a unique index holds the entity's key to be one.
bool proves_key(const Table& table, const Entity& entity);

// Whether a column that is `declared` so would round, cut or shift values whose type is `actual`.
// Both are as format_type prints them.
bool alters_values(std::string_view declared, std::string_view actual);

// The lens with the types, NOT NULLs, indexes and enum labels that `tables` have now; none if it
// has those already. `tables` has one for each entity, null where it is gone.
//
// A join whose unique index is gone stays "to one", but is unproven. A column whose values are now
// of another kind, such as a number that became text, is unsound.
std::optional<Lens> with_drift(const Lens& applied, const std::vector<const Table*>& tables);

}  // namespace dst::lens
