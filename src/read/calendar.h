// Arithmetic on periods, for comparing one with another.
#pragma once

#include <optional>

#include "calendar/calendar.h"
#include "plan/plan.h"

namespace dst::read {

// By whole months; the 31st becomes the last day of a shorter month.
calendar::Period shifted(const calendar::Period& period, int months);

// The period of the same length that ends where this one starts.
calendar::Period preceding(const calendar::Period& period);

// The period of the same length that starts where this one ends.
calendar::Period following(const calendar::Period& period);

// The same days, one bucket earlier.
calendar::Period one_earlier(const calendar::Period& period, plan::Bucket bucket);

// The number of calendar months, for a period that is a whole number of them.
std::optional<int> whole_months(const calendar::Period& period);

// The bucket that a period is exactly one of, if any.
plan::Bucket bucket_of(const calendar::Period& period);

int year_of(calendar::Date date);

inline bool is_bounded(const calendar::Period& period) { return period.from && period.until; }

}  // namespace dst::read
