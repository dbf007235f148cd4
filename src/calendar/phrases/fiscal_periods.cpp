#include "calendar/phrases/fiscal_periods.h"

namespace dst::calendar {
namespace {

constexpr int middle_of_month = 15;

bool has_fiscal_year(const DateParts& parts, const Setting& setting) {
  return parts.year ? parts.year_kind >= YearKind::fiscal : setting.fiscal_year.has_value();
}

// Months and days are the calendar's. A month belongs to the fiscal year that holds its middle.
std::optional<Period> month_or_day_in(Date start, const DateParts& parts, const Setting& setting) {
  const int month = parts.month.value_or(setting.month.value_or(0));
  for (const int year : {year_of(start), year_of(start) + 1}) {
    const std::optional<Date> day = make_date(year, month, parts.day.value_or(middle_of_month));
    if (day && setting.calendar->first_day(Grain::fiscal_year, *day) == start) {
      return unit_around(parts.day ? Unit::day : Unit::month, *day);
    }
  }
  return std::nullopt;
}

std::optional<Date> latest_year_with(int quarter, const Setting& setting) {
  const std::optional<int> current = setting.calendar->fiscal_quarter_number(setting.today);
  if (!current) return std::nullopt;
  return setting.calendar->same_day(Grain::fiscal_year, setting.today, quarter > *current ? -1 : 0);
}

}  // namespace

Grain grain_of(const DateParts& parts, const Calendar& calendar) {
  if (parts.basis == Basis::bare) return calendar.bare_grain(parts.unit());
  return parts.basis == Basis::fiscal ? fiscal_grain(parts.unit()) : calendar_grain(parts.unit());
}

// Where quarters are fiscal, "Q1 2025" and "March last year" have a sense in each calendar.
bool names_fiscal(const DateParts& parts, const Setting& setting) {
  if (has_fiscal_year(parts, setting)) return true;
  if (parts.year && parts.year_kind == YearKind::after_fiscal) return !setting.other_sense;
  const bool bare_is_fiscal = setting.calendar->bare_is_fiscal;
  if (!parts.quarter && !parts.half) {
    return bare_is_fiscal && parts.year && parts.year_kind == YearKind::from_now &&
           !(setting.other_sense && (parts.month || parts.day));
  }
  const Basis basis = parts.basis == Basis::bare ? setting.basis : parts.basis;
  if (basis != Basis::bare) return basis == Basis::fiscal;
  if (!bare_is_fiscal) return false;
  if (!parts.year) return !setting.year;
  return parts.year_kind == YearKind::from_now ||
         (parts.year_kind == YearKind::number && !setting.other_sense);
}

std::optional<Date> named_year_start(const DateParts& parts, const Setting& setting) {
  const Calendar& calendar = *setting.calendar;
  if (!parts.year) {
    return setting.fiscal_year ? calendar.fiscal_year_start(*setting.fiscal_year) : std::nullopt;
  }
  if (parts.year_kind == YearKind::calendar) return std::nullopt;
  if (parts.year_kind == YearKind::from_now || parts.year_kind == YearKind::fiscal_from_now) {
    const std::optional<Date> first = calendar.first_day(Grain::fiscal_year, setting.today);
    if (!first) return std::nullopt;
    return calendar.same_day(Grain::fiscal_year, *first, *parts.year - year_of(setting.today));
  }
  if (parts.year_kind != YearKind::fiscal_ending) return calendar.fiscal_year_start(*parts.year);
  const auto start = calendar.fiscal_year_start(*parts.year - (calendar.named_by_end ? 0 : 1));
  const bool spans_two = start && month_of(*start + std::chrono::days(middle_of_month)) != 1;
  return spans_two ? start : std::nullopt;
}

std::optional<Period> named_fiscal(const DateParts& parts, const Setting& setting) {
  if (parts.basis == Basis::calendar) return std::nullopt;
  const int last = parts.half ? *parts.half * 2 : parts.quarter.value_or(0);
  const int first = parts.half ? last - 1 : last;
  const bool has_year = parts.year || setting.year || setting.fiscal_year;
  const std::optional<Date> day =
      has_year ? named_year_start(parts, setting) : latest_year_with(first, setting);
  if (!day) return std::nullopt;
  if (parts.quarter || parts.half) return setting.calendar->fiscal_quarters(*day, first, last);
  if (parts.month || parts.day) return month_or_day_in(*day, parts, setting);
  return setting.calendar->find(Grain::fiscal_year, *day);
}

}  // namespace dst::calendar
