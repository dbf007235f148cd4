// A project's YAML file as a tree that can be built, merged and written out.
#pragma once

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <utility>

#include "lens/files/yaml.h"

namespace dst::lens {

using Document = nlohmann::ordered_json;

Document document_of(const Node& node);

// The first line of each item that has a name, in the lists of the file's own map -> the list's key
// and that name. Any other key's line has its key and no name.
using ItemLines = std::map<int, std::pair<std::string, std::string>>;

// Each value on one line, where that is short enough.
std::string yaml_of(const Document& document, ItemLines* lines = nullptr);

// Unless the value is empty or false.
void put(Document& map, const char* key, Document value);

}  // namespace dst::lens
