// What a question gets without saying so, and a request must spell out.
#pragma once

#include "base/outcome.h"
#include "lens/lens.h"
#include "query/query.h"

namespace dst::model {

// A ranking keeps ties, a trend has every bucket, "fewest" counts those with none, and a term that
// is about a metric holds wherever that is measured.
void add_defaults(const lens::Lens& lens, query::Query& query, Findings& findings);

// The short form groups an entity by its bare key, where a question shows its display.
void name_rows_by_entity(const lens::Lens& lens, query::Query& query);

}  // namespace dst::model
