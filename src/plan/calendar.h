// Periods against each other, and steps back in the calendar.
#pragma once

#include <string>

#include "plan/plan.h"
#include "text/periods.h"

namespace dst::plan {

// May be empty: it then ends where it starts, or before.
text::Period overlap(const text::Period& a, const text::Period& b);
bool overlaps(const text::Period& a, const text::Period& b);

// Whether going back one `lag` leads from the start of a `bucket` to the start of another.
bool can_step(Bucket bucket, Bucket lag);

// That step as an SQL interval. A year of weeks is 52 of them, so that a Monday stays a Monday.
std::string interval_sql(Bucket bucket, Bucket lag);

// The period one such step earlier. It keeps the last days of a month that is longer.
text::Period step_back(const text::Period& period, Bucket bucket, Bucket lag);

}  // namespace dst::plan
