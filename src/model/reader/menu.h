// The part of a lens that a model is shown for one question.
// Hidden columns, internal members and excluded metrics are never on it.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "lens/lens.h"
#include "read/resolver.h"

namespace dst::model {

struct Menu {
  std::vector<lens::EntityId> entities;
  std::vector<lens::Reference> metrics;
  std::vector<lens::Reference> members;
  std::vector<std::string> times;  // "time:month"
  std::vector<std::size_t> terms;  // Those that bear on the question.
};

Menu make_menu(const lens::Lens& lens, const std::string& question,
               const std::vector<read::Mention>& mentions);

// As a request spells it: "revenue", "client", "client.country".
std::string menu_name(const lens::Lens& lens, const lens::Reference& reference);

}  // namespace dst::model
