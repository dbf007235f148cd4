// Arithmetic on periods, for comparing one with another.
#pragma once

#include <optional>

#include "plan/plan.h"
#include "text/periods.h"

namespace dst::read {

// By whole months; the 31st becomes the last day of a shorter month.
text::Period shifted(const text::Period& period, int months);

// The period of the same length that ends where this one starts.
text::Period preceding(const text::Period& period);

// The period of the same length that starts where this one ends.
text::Period following(const text::Period& period);

// The same days, one bucket earlier.
text::Period one_earlier(const text::Period& period, plan::Bucket bucket);

// The number of calendar months, for a period that is a whole number of them.
std::optional<int> whole_months(const text::Period& period);

// The bucket that a period is exactly one of, if any.
plan::Bucket bucket_of(const text::Period& period);

int year_of(text::Date date);

inline bool is_bounded(const text::Period& period) { return period.from && period.until; }

}  // namespace dst::read
