#include "base/strings.h"

#include <algorithm>
#include <utility>

namespace dst {

std::string join(const std::vector<std::string>& parts, std::string_view separator) {
  std::string joined;
  for (const std::string& part : parts) {
    if (&part != parts.data()) joined += separator;
    joined += part;
  }
  return joined;
}

std::string join_list(std::vector<std::string> parts, std::string_view conjunction) {
  if (parts.size() < 2) return join(parts, "");
  const std::string last = std::move(parts.back());
  parts.pop_back();
  return join(parts, ", ") + " " + std::string(conjunction) + " " + last;
}

std::vector<std::string> split(std::string_view text, char separator) {
  std::vector<std::string> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find(separator));
    if (!part.empty()) parts.emplace_back(part);
    text.remove_prefix(std::min(text.size(), part.size() + 1));
  }
  return parts;
}

bool has_in_order(std::string_view word, std::string_view letters) {
  std::size_t at = 0;
  return std::ranges::all_of(letters, [&](char letter) {
    at = word.find(letter, at);
    return at++ != std::string_view::npos;
  });
}

std::string in_quotes(std::string_view text) { return '"' + std::string(text) + '"'; }

}  // namespace dst
