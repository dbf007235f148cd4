// Adds to a YAML text in place, so that its comments and layout stay.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace dst::lens {

struct YamlAddition {
  // The map that gains it: the file's own or, with `lists`, the one called `name` in any of those.
  std::vector<std::string> lists;
  std::string name;

  std::string key;  // Of a list, or of a map if there is a `value`. It is added if it is missing.
  std::string item;
  std::optional<std::string> value;
};

// Throws an Error where the text is laid out so that this would change anything else, as it would
// under an anchor.
std::string with_addition(const std::string& file, const std::string& text,
                          const YamlAddition& addition);

}  // namespace dst::lens
