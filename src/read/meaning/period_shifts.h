// Arithmetic on periods, for comparing one with another.
#pragma once

#include <optional>

#include "calendar/calendar.h"

namespace dst::read {

// By whole months; the 31st becomes the last day of a shorter month.
calendar::Period shifted(const calendar::Period& period, int months);

// The next four keep to a calendar table's periods, and throw a Stop where it has none.

// The period of the same length that ends where this one starts.
calendar::Period preceding(const calendar::Period& period, const calendar::Calendar& calendar);

// The period of the same length that starts where this one ends.
calendar::Period following(const calendar::Period& period, const calendar::Calendar& calendar);

// The same days, one such grain earlier.
calendar::Period one_earlier(const calendar::Period& period, calendar::Grain grain,
                             const calendar::Calendar& calendar);

calendar::Period years_later(const calendar::Period& period, int years,
                             const calendar::Calendar& calendar);

// As much time from `start` as the period takes: in months where both start one, else in days.
calendar::Period as_long_from(calendar::Date start, const calendar::Period& period,
                              const calendar::Calendar& calendar);

// The number of calendar months, for a period that is a whole number of them.
std::optional<int> whole_months(const calendar::Period& period);

bool is_exactly(const calendar::Period& period, calendar::Grain grain,
                const calendar::Calendar& calendar);

// Twelve months, or 52 or 53 weeks.
bool lasts_a_year(const calendar::Period& period);

// The grain that a period is exactly one of, if any.
calendar::Grain grain_of(const calendar::Period& period, const calendar::Calendar& calendar);

inline bool is_bounded(const calendar::Period& period) { return period.from && period.until; }

}  // namespace dst::read
