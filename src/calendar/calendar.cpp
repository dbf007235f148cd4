#include "calendar/calendar.h"

#include <algorithm>
#include <array>

#include "base/parse.h"

namespace dst::calendar {
namespace {

namespace chrono = std::chrono;

int months_in(Unit unit) {
  if (unit == Unit::month) return 1;
  if (unit == Unit::quarter) return 3;
  return unit == Unit::half ? 6 : 12;
}

std::string padded(int number, std::size_t width) {
  const std::string digits = std::to_string(number);
  return std::string(width - std::min(width, digits.size()), '0') + digits;
}

}  // namespace

std::optional<Date> make_date(int year, int month, int day) {
  if (year < 1 || year > 9999 || month < 1 || month > 12 || day < 1 || day > 31)
    return std::nullopt;
  const chrono::year_month_day date = chrono::year(year) / month / day;
  return date.ok() ? std::optional<Date>(date) : std::nullopt;
}

std::optional<Date> read_day(std::string_view text) {
  if (!has_shape(text, "9999-99-99")) return std::nullopt;
  const std::string day(text);
  return make_date(std::stoi(day), std::stoi(day.substr(5)), std::stoi(day.substr(8)));
}

std::optional<Date> read_iso_date(std::string_view text) {
  return text.ends_with("BC") ? std::nullopt : read_day(text.substr(0, 10));
}

int year_of(Date date) { return static_cast<int>(chrono::year_month_day(date).year()); }

int month_of(Date date) {
  return static_cast<int>(static_cast<unsigned>(chrono::year_month_day(date).month()));
}

Date start_of(Unit unit, Date date) {
  if (unit == Unit::day) return date;
  if (unit == Unit::week) return date - (chrono::weekday(date) - chrono::Monday);
  const int month = month_of(date);
  return chrono::year(year_of(date)) / (month - (month - 1) % months_in(unit)) / 1;
}

Date shifted(Date date, Unit unit, int count) {
  if (unit == Unit::day) return date + chrono::days(count);
  if (unit == Unit::week) return date + chrono::weeks(count);
  const auto moved = chrono::year_month_day(date) + chrono::months(count * months_in(unit));
  return moved.ok() ? Date(moved) : Date(moved.year() / moved.month() / chrono::last);
}

Period unit_around(Unit unit, Date date) {
  const Date start = start_of(unit, date);
  return {start, shifted(start, unit, 1)};
}

Grain calendar_grain(Unit unit) {
  constexpr std::array grains{Grain::day,     Grain::week, Grain::month,
                              Grain::quarter, Grain::none, Grain::year};
  return grains.at(static_cast<std::size_t>(unit));
}

Grain fiscal_grain(Unit unit) {
  if (unit == Unit::quarter) return Grain::fiscal_quarter;
  return unit == Unit::year ? Grain::fiscal_year : calendar_grain(unit);
}

Grain Calendar::bare_grain(Unit unit) const {
  return bare_is_fiscal ? fiscal_grain(unit) : calendar_grain(unit);
}

Period Calendar::around(Grain grain, Date date) const {
  if (grain == Grain::week) {
    const Date start = date - (chrono::weekday(date) - chrono::weekday(week_starts));
    return {start, start + chrono::weeks(1)};
  }
  if (grain == Grain::day) return unit_around(Unit::day, date);
  if (grain == Grain::month) return unit_around(Unit::month, date);
  const bool is_year = grain == Grain::year || grain == Grain::fiscal_year;
  const Unit unit = is_year ? Unit::year : Unit::quarter;
  const int late = grain >= Grain::fiscal_quarter ? fiscal_year_starts - 1 : 0;
  const Date start = shifted(start_of(unit, shifted(date, Unit::month, -late)), Unit::month, late);
  return {start, shifted(start, unit, 1)};
}

Period overlap(const Period& a, const Period& b) {
  Period both{std::max(a.from, b.from), a.until ? a.until : b.until};
  if (a.until && b.until) both.until = std::min(a.until, b.until);
  return both;
}

bool overlaps(const Period& a, const Period& b) {
  const Period both = overlap(a, b);
  return !both.from || !both.until || *both.from < *both.until;
}

Date end_before(Date until, Span span, bool day_by_day) {
  if (!day_by_day && until == start_of(Unit::month, until)) {
    return shifted(until, span.unit, -span.count);
  }
  return shifted(until - chrono::days(1), span.unit, -span.count) + chrono::days(1);
}

std::string iso_date(Date date) {
  const int day = static_cast<int>((date - start_of(Unit::month, date)).count()) + 1;
  return padded(year_of(date), 4) + '-' + padded(month_of(date), 2) + '-' + padded(day, 2);
}

}  // namespace dst::calendar
