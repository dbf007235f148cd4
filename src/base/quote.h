// Names and values as SQL text.
#pragma once

#include <string>
#include <string_view>

namespace dst {

// In double quotes only where PostgreSQL needs them.
std::string quote_identifier(std::string_view name);

// Reads the same under any standard_conforming_strings.
std::string quote_literal(std::string_view text);

}  // namespace dst
