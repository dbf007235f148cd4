// Periods against each other, and steps back in the calendar.
#pragma once

#include <string>

#include "calendar/calendar.h"
#include "plan/plan.h"

namespace dst::plan {

// Whether going back one `lag` leads from the start of a `bucket` to the start of another.
bool can_step(Bucket bucket, Bucket lag);

// That step as an SQL interval. A year of weeks is 52 of them, so that a Monday stays a Monday.
std::string interval_sql(Bucket bucket, Bucket lag);

// The period one such step earlier. It keeps the last days of a month that is longer.
calendar::Period step_back(const calendar::Period& period, Bucket bucket, Bucket lag);

}  // namespace dst::plan
