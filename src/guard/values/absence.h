// After a query has run: is an empty result the answer, or a sign that something is missing?
#pragma once

#include <optional>

#include "base/outcome.h"
#include "base/rows.h"
#include "guard/values/probe.h"
#include "guard/values/values.h"

namespace dst::guard {

// Call it on every result. One without evidence (no rows, or aggregates that are all 0 or NULL) is
// repaired, clarified as `unknown_value`, declined as `no_data`, or served with the check
// `empty_result_investigation` passed or failed. Any result fails that check where a period has no
// rows at all, and gets a note where the data covers only part of one.
// `today` is the ask's, in the lens's time zone. `witnessed` is from guard/values/witness.h.
ValueVerdict investigate(ValueProbe& probe, const Subject& subject, const Rows& result,
                         calendar::Date today, Findings& findings,
                         const std::optional<calendar::Period>& witnessed = {});

}  // namespace dst::guard
