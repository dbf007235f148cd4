// What formulas call a lens's tables and columns, and what the lens knows of those.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "guard/formula/formula.h"
#include "lens/lens.h"

namespace dst::guard {

// Every value of a member, where a saved dictionary has them all.
using ListValues = std::function<std::optional<std::vector<std::string>>(lens::MemberRef)>;

// Equal for two entities on one table, unless one is a role.
std::string table_of(const lens::Entity& entity);

Formula column_of(const lens::Entity& entity, const std::string& column);

// Stands for the entity itself, as in a breakdown by it.
Formula row_of(const lens::Entity& entity);

bool is_column_of(const lens::Entity& entity, const std::string& name);

// A member that is this formula, if that is a bare column.
std::optional<lens::MemberRef> member_of(const lens::Lens& lens, const Formula& formula);

// The entity that has one row for each distinct combination of these values of a row of `from`.
std::optional<lens::EntityId> identified_by(const lens::Lens& lens,
                                            const std::vector<Formula>& values,
                                            lens::EntityId from);

// What a total takes once: each row of `once` that some row of `rows` belongs to.
std::string grain_of(const lens::Lens& lens, lens::EntityId rows, lens::EntityId once);

// The same for each distinct combination of the values.
std::string grain_of(const lens::Lens& lens, lens::EntityId rows,
                     const std::vector<Formula>& values);

}  // namespace dst::guard
