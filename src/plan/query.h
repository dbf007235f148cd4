// A whole Plan as rows: its figures or its list, then thresholds, limit and rollup.
#pragma once

#include "plan/result.h"

namespace dst::plan {

// Without the terms whose `period` lies outside what the Plan reads.
Plan with_terms_in_period(Context& context, const Plan& asked);

// The Plan must be valid. The rows are in no order.
Result write_rows(Context& context, const Plan& plan);

}  // namespace dst::plan
