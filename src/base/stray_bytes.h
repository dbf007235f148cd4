// A SQL_ASCII database may hold bytes that are not UTF-8. In the core each is a private-use
// character of its own, so that it goes back into SQL as the byte that it was.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace dst {

inline constexpr char32_t stray_byte_base = 0x10FE00;
inline constexpr std::size_t stray_character_size = 4;

constexpr bool is_stray_byte(char32_t code) {
  return code >= stray_byte_base + 0x80 && code <= stray_byte_base + 0xFF;
}

// The character for a byte from 0x80 up, in UTF-8.
inline std::string stray_character(unsigned char byte) {
  return {'\xF4', '\x8F', static_cast<char>(0xB8 | byte >> 6U),
          static_cast<char>(0x80 | (byte & 0x3FU))};
}

// The byte for the character that `text` starts with, if it is one of those.
inline std::optional<unsigned char> leading_stray_byte(std::string_view text) {
  if (text.size() < stray_character_size ||
      !(text.starts_with("\xF4\x8F\xBA") || text.starts_with("\xF4\x8F\xBB"))) {
    return std::nullopt;
  }
  return static_cast<unsigned char>((text[2] & 0x03) << 6 | (text[3] & 0x3F));
}

// `text` with `written(byte)` in place of each such character.
template <class Written>
std::string with_stray_bytes_as(std::string_view text, Written written) {
  std::string result;
  while (!text.empty()) {
    const std::optional<unsigned char> byte = leading_stray_byte(text);
    result += byte ? written(*byte) : std::string(1, text.front());
    text.remove_prefix(byte ? stray_character_size : 1);
  }
  return result;
}

inline std::string hex_digits(unsigned char byte) {
  constexpr std::string_view digits = "0123456789abcdef";
  return {digits[byte >> 4U], digits[byte & 0x0FU]};
}

}  // namespace dst
