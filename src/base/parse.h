// A number from its text.
#pragma once

#include <algorithm>
#include <charconv>
#include <optional>
#include <string_view>

namespace dst {

// None unless the whole text is one number that fits the type.
template <class Number>
std::optional<Number> parse_number(std::string_view text) {
  Number number{};
  const char* end = text.data() + text.size();
  const auto [stop, fault] = std::from_chars(text.data(), end, number);
  if (fault != std::errc{} || stop != end) return std::nullopt;
  return number;
}

// Whether the text is `shape` with a digit for each 9.
inline bool has_shape(std::string_view text, std::string_view shape) {
  return std::ranges::equal(text, shape, [](char c, char wanted) {
    return wanted == '9' ? c >= '0' && c <= '9' : c == wanted;
  });
}

}  // namespace dst
