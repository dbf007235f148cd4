#include "lens/names.h"

#include <fnmatch.h>
#include <unicode/ustring.h>

#include <cstdint>

#include "lens/typed_text.h"

namespace dst::lens {
namespace {

char lower_char(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c; }

bool has_wide_edge(std::string_view name) {
  const auto is_wide = [](char c) { return static_cast<unsigned char>(c) > '~'; };
  return !name.empty() && (is_wide(name.front()) || is_wide(name.back()));
}

}  // namespace

std::string lower(std::string_view text) {
  std::string lowered(text);
  std::ranges::transform(lowered, lowered.begin(), lower_char);
  return lowered;
}

std::string trim(std::string_view text) {
  constexpr std::string_view space = " \t\n";
  const std::size_t begin = text.find_first_not_of(space);
  if (begin == std::string_view::npos) return "";
  return std::string(text.substr(begin, text.find_last_not_of(space) + 1 - begin));
}

bool same_name(std::string_view a, std::string_view b) {
  const auto equal = [](std::string_view x, std::string_view y) {
    return std::ranges::equal(x, y, {}, lower_char, lower_char);
  };
  // A column may be named with a no-break space at its end, which a file's reader trims.
  return equal(a, b) || ((has_wide_edge(a) || has_wide_edge(b)) && equal(as_seen(a), as_seen(b)));
}

bool is_plain_name(std::string_view name) {
  return !name.empty() && (name.front() < '0' || name.front() > '9') &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

bool matches_glob(std::string_view pattern, std::string_view name) {
  return same_name(pattern, name) ||
         fnmatch(lower(pattern).c_str(), lower(name).c_str(), FNM_NOESCAPE) == 0;
}

bool is_text(std::string_view bytes) {
  UErrorCode status = U_ZERO_ERROR;
  u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<std::int32_t>(bytes.size()),
                &status);
  return status != U_INVALID_CHAR_FOUND && bytes.find('\0') == std::string_view::npos;
}

std::vector<std::string> split_table_name(const std::string& text) {
  std::vector<std::string> parts(1);
  bool quoted = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (quoted && text.compare(i, 2, "\"\"") == 0) {
      parts.back() += text[i++];
    } else if (text[i] == '"') {
      quoted = !quoted;
    } else if (text[i] == '.' && !quoted) {
      parts.emplace_back();
    } else {
      parts.back() += text[i];
    }
  }
  return parts;
}

std::string as_glob(std::string_view name) {
  std::string glob;
  for (const char c : name)
    glob += c == '*' || c == '?' || c == '[' ? std::string{'[', c, ']'} : std::string{c};
  return glob;
}

}  // namespace dst::lens
