// Small string helpers that the standard library lacks.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace dst {

std::string join(const std::vector<std::string>& parts, std::string_view separator);

// "a, b or c"
std::string join_list(std::vector<std::string> parts, std::string_view conjunction);

// Leaves out empty parts.
std::vector<std::string> split(std::string_view text, char separator);

// Whether the word has the letters in that order, with any others between them.
bool has_in_order(std::string_view word, std::string_view letters);

// For messages, not for SQL.
std::string in_quotes(std::string_view text);

}  // namespace dst
