#include "base/array_text.h"

#include <algorithm>

namespace dst {
namespace {

// Takes one element off the front.
Cell take_element(std::string_view& rest) {
  if (!rest.starts_with('"')) {
    const std::string_view bare = rest.substr(0, rest.find_first_of(",}"));
    rest.remove_prefix(bare.size());
    return bare == "NULL" ? Cell() : Cell(bare);
  }
  std::string element;
  std::size_t at = 1;
  for (; at + 1 < rest.size() && rest[at] != '"'; ++at) {
    element += rest[at] == '\\' ? rest[++at] : rest[at];
  }
  rest.remove_prefix(std::min(at + 1, rest.size()));
  return element;
}

}  // namespace

std::string bracketed_array(std::string_view array,
                            const std::function<std::string(const Cell&)>& print) {
  // Bounds that do not start at 1 come first, as in [0:1]={a,b}.
  array.remove_prefix(std::min(array.find('{'), array.size()));
  std::string text;
  while (!array.empty()) {
    const char next = array.front();
    if (next == '{' || next == '}' || next == ',') {
      text += next == '{' ? "[" : next == '}' ? "]" : ", ";
      array.remove_prefix(1);
    } else {
      text += print(take_element(array));
    }
  }
  return text;
}

}  // namespace dst
