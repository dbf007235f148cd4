// JSON to and from text. The library's parser and printer are slow to compile, so call them
// through here. A file that handles the values also includes <nlohmann/json.hpp>.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

namespace dst {

// Text that is not JSON gives a value that is_discarded().
nlohmann::json parse_json(std::string_view text);
nlohmann::ordered_json parse_ordered_json(std::string_view text);

// On one line, unless it is indented. Bytes that are not UTF-8 are replaced.
std::string print_json(const nlohmann::json& value);
std::string print_ordered_json(const nlohmann::ordered_json& value, int indent = -1);

}  // namespace dst
