// Small vocabularies written as one string. They need no set-up, so a first ask pays nothing.
#pragma once

#include <cstddef>
#include <string_view>

namespace dst::text {

// Whether `word` is in a list of words that single spaces separate.
constexpr bool is_one_of(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (std::size_t at = list.find(word); at != std::string_view::npos;
       at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

}  // namespace dst::text
