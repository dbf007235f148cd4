// Measures that are worked out along the lens's time spine, as dbt's MetricFlow does.
//
// The time keys and the tests of time alone are then those of the spine's rows, and each of those
// finds the rows of the measure that it reads.
#pragma once

#include "sql/figures/passes.h"

namespace dst::sql {

// Whether the measure takes its buckets from the spine in this Query.
bool follows_spine(const Context& context, const Query& query, const Measure& measure);

// Moves the time keys and the tests of time from the source's block to its `spine`.
void set_spine(Context& context, const Query& query, Source& source);

// The group columns, the figure, and a column that is never NULL.
Result write_on_spine(Context& context, const Source& source);

}  // namespace dst::sql
