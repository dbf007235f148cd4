// Which time "first", "last" and "most recently" go by.
#pragma once

#include <optional>

#include "read/draft.h"

namespace dst::read {

// The time of what the question says happened: "which member borrowed X most recently". None where
// the extreme speaks of the ranked rows' own date: "the newest member who borrowed X".
std::optional<Field> time_of_deed(Draft& draft, const Node& extreme, const Node* noun);

// The earliest or the latest of a time.
plan::Measure extreme_time(const Node& extreme, const Field& time);

}  // namespace dst::read
