#include "calendar/phrases/relative_periods.h"

#include "calendar/phrases/fiscal_periods.h"

namespace dst::calendar {
namespace {

using Days = std::chrono::days;
using Result = std::optional<Period>;

// The units from `first` after today's to `last`, both included.
Result units_from_now(const DateParts& parts, const Setting& setting, int first, int last) {
  const Calendar& calendar = *setting.calendar;
  return calendar.find_all(grain_of(parts, calendar), setting.today, first, last);
}

Date day_ago(const DateParts& parts, const Setting& setting) {
  return shifted(setting.today, parts.unit(), -parts.count.value_or(1));
}

}  // namespace

Result which_unit(const DateParts& parts, const Setting& setting) {
  return units_from_now(parts, setting, parts.which.value_or(0), parts.which.value_or(0));
}

Result unit_before_last(const DateParts& parts, const Setting& setting) {
  return units_from_now(parts, setting, -2, -2);
}

Result this_unit_last_year(const DateParts& parts, const Setting& setting) {
  const Calendar& calendar = *setting.calendar;
  const Grain grain = grain_of(parts, calendar);
  if (!calendar.is_tabled(grain))
    return calendar.find(grain, shifted(setting.today, Unit::year, -1));
  return calendar.find(grain, setting.today, grain == Grain::fiscal_year ? -1 : -4);
}

Result past_units(const DateParts& parts, const Setting& setting) {
  return units_from_now(parts, setting, -parts.count.value_or(1), -1);
}

Result since_units_ago(const DateParts& parts, const Setting& setting) {
  const Grain grain = grain_of(parts, *setting.calendar);
  const std::optional<Date> first =
      setting.calendar->is_tabled(grain)
          ? setting.calendar->same_day(grain, setting.today, -parts.count.value_or(1))
          : day_ago(parts, setting);
  return first ? Result({first, setting.today + Days(1)}) : std::nullopt;
}

Result units_with_current(const DateParts& parts, const Setting& setting) {
  return units_from_now(parts, setting, 1 - parts.count.value_or(1), 0);
}

// "The last 3 months including today" may start that long ago, or with a month.
Result units_with_today(const DateParts& parts, const Setting& setting) {
  const Date tomorrow = setting.today + Days(1);
  if (!setting.other_sense && parts.basis != Basis::fiscal)
    return Period{shifted(tomorrow, parts.unit(), -parts.count.value_or(1)), tomorrow};
  const Result whole = units_with_current(parts, setting);
  return whole ? Result({whole->from, tomorrow}) : std::nullopt;
}

Result twelve_months(const DateParts& /*parts*/, const Setting& setting) {
  return setting.calendar->find_all(Grain::month, setting.today, -12, -1);
}

// "The past year" is the previous whole year to some, and the last twelve months to others.
Result the_past_unit(const DateParts& parts, const Setting& setting) {
  const bool rolling = parts.unit() == Unit::year && parts.basis == Basis::bare;
  return rolling && setting.other_sense ? twelve_months(parts, setting)
                                        : past_units(parts, setting);
}

Result coming_units(const DateParts& parts, const Setting& setting) {
  return units_from_now(parts, setting, 1, parts.count.value_or(1));
}

Result units_ago(const DateParts& parts, const Setting& setting) {
  return units_from_now(parts, setting, -parts.count.value_or(1), -parts.count.value_or(1));
}

Result longer_ago(const DateParts& parts, const Setting& setting) {
  return Period{std::nullopt, day_ago(parts, setting)};
}

Result at_least_ago(const DateParts& parts, const Setting& setting) {
  return Period{std::nullopt, day_ago(parts, setting) + Days(1)};
}

Result less_long_ago(const DateParts& parts, const Setting& setting) {
  return Period{day_ago(parts, setting) + Days(1), setting.today + Days(1)};
}

// A numbered year says which calendar it is of: "2023 YTD" is never fiscal.
Grain grain_to_date(const DateParts& parts, const Setting& setting) {
  if (!parts.year || parts.basis != Basis::bare) return grain_of(parts, *setting.calendar);
  return names_fiscal(parts, setting) ? Grain::fiscal_year : Grain::year;
}

// "Last year to date" runs to the same day of last year, and so does "2023 YTD" in its year.
Result unit_to_date(const DateParts& parts, const Setting& setting) {
  const Calendar& calendar = *setting.calendar;
  const Grain grain = grain_to_date(parts, setting);
  int later = parts.which.value_or(0);
  if (parts.year && grain == Grain::fiscal_year) {
    const std::optional<Date> start = named_year_start(parts, setting);
    const std::optional<int> name = start ? calendar.fiscal_year_name(*start) : std::nullopt;
    const std::optional<int> current = calendar.fiscal_year_name(setting.today);
    if (!name || !current) return std::nullopt;
    later = *name - *current;
  } else if (parts.year) {
    if (parts.year_kind >= YearKind::fiscal) return std::nullopt;
    later = *parts.year - year_of(setting.today);
  }
  const std::optional<Date> last = calendar.same_day(grain, setting.today, later);
  if (!last) return std::nullopt;
  return Period{calendar.first_day(grain, *last), *last + Days(1)};
}

}  // namespace dst::calendar
