// How the values of text columns are stored. A Query names each value once, however it is spelled.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace dst::lens {
struct Member;
}

namespace dst::sql {

struct ColumnSpellings {
  // Literal -> the stored values that it stands for.
  std::map<std::string, std::vector<std::string>> stored;
  // Literal -> texts whose spellings nobody has looked up, so the query must match them all.
  std::map<std::string, std::vector<std::string>> open;
  // Stored value -> the spelling that its rows are grouped under.
  std::map<std::string, std::string> merged;
  bool has_character_codes = true;  // ascii() works in the database's encoding.
  bool operator==(const ColumnSpellings&) const = default;
};

using Spellings = std::map<const lens::Member*, ColumnSpellings>;

}  // namespace dst::sql
