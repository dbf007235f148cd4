// A lens's tables and expressions as SQL text.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::lens {

// Schema-qualified.
std::string quote_table(const Entity& entity);

// The same, with the entity's own name as its alias.
std::string aliased_table(const Entity& entity);

// As a value for the setting. With pg_temp last, no temporary table can stand in for a real one.
std::string search_path_of(const std::vector<std::string>& schemas);

// With each table alias as `alias_of` gives it, already quoted. Not bracketed.
std::string render(const Expression& expression,
                   const std::function<std::string(EntityId)>& alias_of);

// With each entity's own name as its alias.
std::string render(const Expression& expression, const Lens& lens);

}  // namespace dst::lens
