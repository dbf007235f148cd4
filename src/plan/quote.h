// Names, values and lens expressions as SQL text.
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "lens/lens.h"

namespace dst::plan {

// In double quotes only where PostgreSQL needs them.
std::string quote_identifier(std::string_view name);

// Reads the same under any standard_conforming_strings.
std::string quote_literal(std::string_view text);

// Schema-qualified.
std::string quote_table(const lens::Entity& entity);

// With each table alias as `alias_of` gives it, already quoted. Not bracketed.
std::string render(const lens::Expression& expression,
                   const std::function<std::string(lens::EntityId)>& alias_of);

// With each entity's own name as its alias.
std::string render(const lens::Expression& expression, const lens::Lens& lens);

}  // namespace dst::plan
