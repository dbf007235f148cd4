// Whether a Plan makes sense on a lens, whoever made it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "lens/lens.h"
#include "plan/plan.h"

namespace dst::plan {

inline constexpr std::size_t max_depth = 12;   // Of filters and Plans inside one another.
inline constexpr std::size_t max_parts = 200;  // Measures, groups, filters and the like, in all.

// The first fault, as a sentence for the asker or a model: an index out of range, a type that does
// not fit, an internal member, parts that exclude each other, or a Plan past the limits.
std::optional<std::string> find_fault(const lens::Lens& lens, const Plan& plan);

}  // namespace dst::plan
