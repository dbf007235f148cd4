// The full form of a Query: JSON, by names. docs/queries.md describes it.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string_view>

#include "base/outcome.h"
#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

// {"query": {...}}. The Query must have passed the checker.
nlohmann::ordered_json to_json(const lens::Lens& lens, const Query& query);

// From the text of that. Throws an Error for the wrong shape; a name that the lens does not serve
// gives a non-answer. The result has yet to pass the checker.
Outcome<Query> from_json(const lens::Lens& lens, std::string_view text);

}  // namespace dst::query
