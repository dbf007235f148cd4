// What a line of YAML looks like, whatever the parser would make of it.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace dst::lens {

struct YamlLine {
  std::size_t begin = 0;
  std::size_t end = 0;       // Where its line feed is.
  int indent = 0;            // In spaces.
  std::string_view content;  // From the first character that is not blank.

  [[nodiscard]] bool is_comment() const { return content.starts_with('#'); }
  [[nodiscard]] bool is_document_mark() const;
  // Whether it starts with a key or a list's dash.
  [[nodiscard]] bool looks_like_entry() const;
};

// The first line after the one that holds `at` that is not blank. Past the last, it has no content.
YamlLine line_after(std::string_view text, std::size_t at);

// Odd spaces in indentation become plain ones, as do tabs before a comment or on a blank line.
std::string with_plain_indents(std::string_view text);

// "hide" of "hide: [a]", "- hide: [a]" or "hide:a"; else empty.
std::string_view leading_key(std::string_view line);

// Whether to lose this key would show what it hides, or change a figure.
bool is_weighty_key(std::string_view key);

// Whether a line inside a text is surely a key that restricts, and not prose.
bool looks_like_restriction(std::string_view line);

}  // namespace dst::lens
