#include "lens/typed_text.h"

#include <unicode/uchar.h>
#include <unicode/utf8.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <cstdio>

#include "lens/names.h"

namespace dst::lens {
namespace {

Character::Kind kind_of_character(UChar32 code) {
  using Kind = Character::Kind;
  if (code == ' ' || code == '\t' || code == '\n') return Kind::blank;
  if (code <= '~') return Kind::other;
  if (code >= u'‘' && code <= u'‛') return Kind::curly_single;
  if (code >= u'“' && code <= u'‟') return Kind::curly_double;
  if (u_isUWhiteSpace(code) != 0) return Kind::odd_space;
  const bool unseen = u_charType(code) == U_FORMAT_CHAR && U_IS_BMP(code) &&
                      u_hasBinaryProperty(code, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 &&
                      u_hasBinaryProperty(code, UCHAR_JOIN_CONTROL) == 0;
  return unseen ? Kind::unseen : Kind::other;
}

bool only_digits(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789") == std::string_view::npos;
}

// The digits of "1250", or of "1,250" where `marks` has the comma.
std::optional<std::string> whole_part(const std::string& text, std::string_view marks) {
  if (only_digits(text)) return text;
  const std::size_t first = text.find_first_of(marks);
  if (first == 0 || first > 3 || text[0] == '0' || (text.size() - first) % 4 != 0) return {};
  std::string digits = text.substr(0, first);
  for (std::size_t at = first; at < text.size(); at += 4) {
    if (text[at] != text[first]) return {};
    digits += text.substr(at + 1, 3);
  }
  return only_digits(digits) ? std::optional(digits) : std::nullopt;
}

std::optional<std::string> with_point(const std::string& text, char point, std::string_view marks) {
  const std::size_t at = text.find(point);
  std::optional<std::string> whole = whole_part(text.substr(0, at), marks);
  if (!whole || at == std::string::npos) return whole;
  if (!only_digits(text.substr(at + 1))) return {};
  return *whole + "." + text.substr(at + 1);
}

// Without the quotes of an item that is quoted whole.
std::string list_item(std::string_view text) {
  std::string item = as_seen(text);
  const Character first = character_at(item, 0);
  if (item.size() < 2 * first.bytes) return item;
  const Character last = character_at(item, item.size() - first.bytes);
  const bool quoted = first.is_curly()
                          ? last.kind == first.kind
                          : (first.code == '"' || first.code == '\'') && last.code == first.code;
  return quoted ? item.substr(first.bytes, item.size() - 2 * first.bytes) : item;
}

}  // namespace

Character character_at(std::string_view text, std::size_t at) {
  if (at >= text.size()) return {};
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data() + at);
  const auto length = static_cast<int>(std::min<std::size_t>(text.size() - at, U8_MAX_LENGTH));
  int size = 0;
  UChar32 code = 0;
  U8_NEXT_OR_FFFD(bytes, size, length, code);
  return {kind_of_character(code), static_cast<char32_t>(code), static_cast<std::size_t>(size)};
}

std::string character_name(const Character& character) {
  std::array<char, 128> name{};
  UErrorCode status = U_ZERO_ERROR;
  u_charName(static_cast<UChar32>(character.code), U_EXTENDED_CHAR_NAME, name.data(),
             name.size() - 1, &status);
  std::array<char, 16> code{};
  std::snprintf(code.data(), code.size(), "U+%04X", static_cast<unsigned>(character.code));
  return code.data() + (" (" + lower(name.data()) + ")");
}

std::string as_seen(std::string_view text) {
  const bool keeps_unseen = text.find('\'') != std::string_view::npos;
  std::string seen;
  std::size_t inked = 0;
  for (std::size_t at = 0; at < text.size();) {
    const Character next = character_at(text, at);
    const bool dropped = next.kind == Character::Kind::unseen && !keeps_unseen;
    if (!dropped && !(next.has_no_ink() && seen.empty())) seen += text.substr(at, next.bytes);
    if (!next.has_no_ink()) inked = seen.size();
    at += next.bytes;
  }
  seen.resize(inked);
  return seen;
}

std::vector<std::string> split_list(std::string_view text) {
  std::vector<std::string> items;
  std::size_t begin = 0;
  int depth = 0;
  char quote = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const bool starts_word = at == begin || text[at - 1] == ' ' || text[at - 1] == '(';
    const bool in_number = c == ',' && at > 0 && only_digits(text.substr(at - 1, 1)) &&
                           at + 3 < text.size() && only_digits(text.substr(at + 1, 3));
    if (quote != 0) {
      if (c == quote) quote = 0;
    } else if ((c == '"' || c == '\'') && starts_word) {
      if (text.find(c, at + 1) != std::string_view::npos) quote = c;
    } else if (c == '(' || c == '[') {
      ++depth;
    } else if (c == ')' || c == ']') {
      depth = std::max(depth - 1, 0);
    } else if ((c == ',' || c == ';' || c == '\n') && depth == 0 && !in_number) {
      items.push_back(list_item(text.substr(begin, at - begin)));
      begin = at + 1;
    }
  }
  if (begin == 0) return {std::string(text)};
  items.push_back(list_item(text.substr(begin)));
  std::erase(items, "");
  return items;
}

std::optional<std::string> plain_number(std::string_view text) {
  const std::string sign = text.starts_with('-') ? "-" : "";
  std::string rest;
  for (std::size_t at = sign.size(); at < text.size();) {
    const Character next = character_at(text, at);
    rest += next.is_space() ? " " : text.substr(at, next.bytes);
    at += next.bytes;
  }
  std::optional<std::string> number = with_point(rest, '.', ", _'");
  if (!number && rest.find(',') != std::string::npos) number = with_point(rest, ',', ". ");
  return number ? std::optional(sign + *number) : std::nullopt;
}

}  // namespace dst::lens
