// Reading UTF-8 a character at a time.
#pragma once

#include <unicode/utf8.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "base/stray_bytes.h"

namespace dst::text {

inline bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

constexpr bool is_digit(char32_t c) { return c >= '0' && c <= '9'; }

inline bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

struct Character {
  char32_t code = 0;    // Zero past the end of the text; U+FFFD for bytes that are not UTF-8.
  std::size_t end = 0;  // The offset of the next character.
};

// A stray byte is read as Latin-1.
inline Character character_at(std::string_view text, std::size_t offset) {
  if (offset >= text.size()) return {0, text.size()};
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(bytes, offset, text.size(), code);
  const auto read = static_cast<char32_t>(code);
  return {is_stray_byte(read) ? read - stray_byte_base : read, offset};
}

}  // namespace dst::text
