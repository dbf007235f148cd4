// The second half of the fidelity guard: what a reading adds, set against the unknown words.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/fidelity/asked.h"
#include "model/fidelity/effect.h"

namespace dst::model::fidelity {

// The parts of a reading that no recognised word asked for.
struct Additions {
  std::vector<Part> measures;
  std::vector<Part> groups;
  std::vector<Part> filters;     // One a column, however many tests it has; and the workings.
  std::vector<Part> others;      // These come with another part, and need no word of their own.
  bool has_rich_metric = false;  // More than a count of rows, so a noun and its verb may share it.

  [[nodiscard]] std::vector<Part> everything() const;
};

Additions additions_of(const lens::Lens& lens, const Asked& asked, const Effect& effect);

// An addition that no unknown word accounts for, or an unknown word that no addition does.
std::optional<std::string> find_imbalance(const Asked& asked, const Effect& effect,
                                          const Additions& added);

}  // namespace dst::model::fidelity
