// After a query has run: is an empty result the answer, or a sign that something is missing?
#pragma once

#include "base/outcome.h"
#include "base/rows.h"
#include "guard/values/probe.h"
#include "guard/values/values.h"

namespace dst::guard {

// Call it on every result. One with evidence costs no table scan: it gets at most a note, where an
// index shows that the data covers only part of the period. One without (no rows, or one row of
// aggregates that are all 0 or NULL) is repaired, clarified as `unknown_value`, declined as
// `no_data`, or served with the check `empty_result_investigation` passed or failed.
// `today` is the ask's, in the lens's time zone.
ValueVerdict investigate(ValueProbe& probe, const Subject& subject, const Rows& result,
                         calendar::Date today, Findings& findings);

}  // namespace dst::guard
