// Whether a phrase means the lens's fiscal periods, and which of them.
#pragma once

#include <optional>

#include "calendar/phrases/period_phrase.h"

namespace dst::calendar {

// The grain that the phrase's unit stands for.
Grain grain_of(const DateParts& parts, const Calendar& calendar);

// Whether a phrase that names a year, or a part of one, means a fiscal one.
bool names_fiscal(const DateParts& parts, const Setting& setting);

// What such a phrase names. With no year, the latest that has begun.
std::optional<Period> named_fiscal(const DateParts& parts, const Setting& setting);

// The first day of the fiscal year that the phrase names or was lent.
std::optional<Date> named_year_start(const DateParts& parts, const Setting& setting);

}  // namespace dst::calendar
