// A lens's tables and expressions as SQL text.
#pragma once

#include <functional>
#include <string>

#include "lens/lens.h"

namespace dst::lens {

// Schema-qualified.
std::string quote_table(const Entity& entity);

// With each table alias as `alias_of` gives it, already quoted. Not bracketed.
std::string render(const Expression& expression,
                   const std::function<std::string(EntityId)>& alias_of);

// With each entity's own name as its alias.
std::string render(const Expression& expression, const Lens& lens);

}  // namespace dst::lens
