// A reading, taken word for word. Its rules mirror the printer and have no defaults, so they may
// give Queries that the text does not mean. The one that it does mean is printed as that text.
#pragma once

#include <optional>

#include "read/meaning/build.h"

namespace dst::read {

// The Query of an Ask that the verbatim rules made, which has it all in its sketch.
std::optional<Query> verbatim_query(const Build& build, const Ask& ask, query::Standing standing);

// Whether the span gives the period by a date such as 2024-03-01.
bool has_exact_date(const Span& span, const calendar::Period& period);

// The grain of a BUCKET.
std::optional<Grain> grain_of_bucket(const Build& build, const Shared& bucket);

}  // namespace dst::read
