// What a reading took a guessed span to mean.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"
#include "query/query.h"
#include "read/lookup/lattice.h"

namespace dst::read {

struct Meant {
  std::string words;           // For a message.
  std::string name;            // As a question would have it; empty for a link.
  std::optional<Guess> guess;  // None where no key of a lens could say the same.
  bool is_sure = false;
};

Meant meant_by(const lens::Lens& lens, const Span& span, const query::Query& query);

}  // namespace dst::read
