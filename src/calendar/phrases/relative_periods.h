// What the forms that count units from today mean: "last quarter", "3 weeks ago", "YTD".
#pragma once

#include <optional>

#include "calendar/phrases/period_phrase.h"

namespace dst::calendar {

std::optional<Period> which_unit(const DateParts& parts, const Setting& setting);
std::optional<Period> unit_before_last(const DateParts& parts, const Setting& setting);
std::optional<Period> this_unit_last_year(const DateParts& parts, const Setting& setting);
std::optional<Period> past_units(const DateParts& parts, const Setting& setting);
std::optional<Period> since_units_ago(const DateParts& parts, const Setting& setting);
std::optional<Period> units_with_today(const DateParts& parts, const Setting& setting);
std::optional<Period> units_with_current(const DateParts& parts, const Setting& setting);
std::optional<Period> twelve_months(const DateParts& parts, const Setting& setting);
std::optional<Period> the_past_unit(const DateParts& parts, const Setting& setting);
std::optional<Period> coming_units(const DateParts& parts, const Setting& setting);
std::optional<Period> units_ago(const DateParts& parts, const Setting& setting);
std::optional<Period> longer_ago(const DateParts& parts, const Setting& setting);
std::optional<Period> at_least_ago(const DateParts& parts, const Setting& setting);
std::optional<Period> less_long_ago(const DateParts& parts, const Setting& setting);
Grain grain_to_date(const DateParts& parts, const Setting& setting);
std::optional<Period> unit_to_date(const DateParts& parts, const Setting& setting);

}  // namespace dst::calendar
