// A pattern ignores case and nothing else, so "cafe" misses "Café". Whether one has missed so.
#pragma once

#include "base/outcome.h"
#include "guard/values/probe.h"
#include "query/query.h"

namespace dst::guard {

// Fails `filter_values`, with a note, for each Matches that a stored value would pass but for its
// accents or the shape of its quotation marks and dashes.
void check_patterns(ValueProbe& probe, const query::Query& query, Findings& findings);

}  // namespace dst::guard
