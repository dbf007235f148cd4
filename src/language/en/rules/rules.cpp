#include "language/en/rules/rules.h"

#include <algorithm>

namespace dst::en {
namespace {

bool is_an_item(std::string_view text, std::size_t at, std::size_t length) {
  const std::size_t line = text.rfind('\n', at) + 1;
  const bool is_in_a_pattern = text.substr(line, at - line).find_first_of("#:") == text.npos;
  return is_in_a_pattern && at > 0 && text.substr(at - 1, 1).find_first_of(" |") == 0 &&
         text.substr(at + length, 1).find_first_of(" |?\n") == 0;
}

}  // namespace

bool is_word_of_rules(std::string_view word) {
  return !word.empty() && std::ranges::any_of(rules(), [&](std::string_view text) {
    for (std::size_t at = text.find(word); at != text.npos; at = text.find(word, at + 1)) {
      if (is_an_item(text, at, word.size())) return true;
    }
    return false;
  });
}

}  // namespace dst::en
