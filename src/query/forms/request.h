// A request in either JSON form, read against one lens.
#pragma once

#include <cstddef>
#include <optional>

#include "base/outcome.h"
#include "lens/lens.h"
#include "query/forms/names/document.h"
#include "query/forms/names/present.h"
#include "query/query.h"

namespace dst::query {

struct Interpretation {
  Outcome<Query> result;  // A Query has yet to pass the checker.
  Findings findings;
  std::optional<Metric> excluded;  // The first that it names of those the lens leaves out.
  std::size_t remoteness = 0;      // 0 if the lens has every name; see Doubts.
  Words names;                     // Those that were looked for, as typed.
};

// Throws an Error for the wrong shape, on any lens. A period in words needs `present`.
Interpretation read_request(const lens::Lens& lens, const Json& request,
                            std::optional<Present> present);

}  // namespace dst::query
