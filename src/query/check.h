// Whether a Query makes sense on a lens, whoever made it.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

inline constexpr std::size_t max_depth = 24;             // Of nodes inside one another.
inline constexpr std::size_t max_nodes = 1000;           // In all.
inline constexpr std::size_t max_values = 1000;          // In one OneOf.
inline constexpr std::size_t max_count = 1'000'000'000;  // Of a Top or a limit.
inline constexpr std::size_t max_links = 4;  // Of Some, Every and Among inside one another.
inline constexpr int max_span = 10'000;

// The first fault, as a sentence for the asker or a model: an index out of range, a node at the
// wrong level, a type that does not fit, an internal member, or a Query past the limits.
std::optional<std::string> find_fault(const lens::Lens& lens, const Query& query);

}  // namespace dst::query
