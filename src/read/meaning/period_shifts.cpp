#include "read/meaning/period_shifts.h"

#include "query/stop.h"

namespace dst::read {
namespace {

namespace chrono = std::chrono;
using calendar::Calendar;
using calendar::Grain;
using calendar::Period;

Period days_earlier(const Period& period, chrono::days days) {
  return {*period.from - days, *period.until - days};
}

template <class Value>
Value covered(const std::optional<Value>& value) {
  if (!value) query::cannot_express("the lens's calendar table does not cover the other period");
  return *value;
}

// The number of the table's periods, for a period that is a whole number of them.
std::optional<int> whole_tabled(const Period& period, Grain grain, const Calendar& calendar) {
  if (!is_bounded(period) || !calendar.is_tabled(grain)) return std::nullopt;
  for (int count = 1;; ++count) {
    const std::optional<Period> run = calendar.find_all(grain, *period.from, 0, count - 1);
    if (run == period) return count;
    if (!run || run->until >= period.until) return std::nullopt;
  }
}

// Whole periods of the table, or one so far. A month that starts with one is still a month.
bool keeps_to_table(const Period& period, Grain grain, const Calendar& calendar) {
  if (whole_tabled(period, grain, calendar)) return true;
  return is_bounded(period) && calendar.is_tabled(grain) && !whole_months(period) &&
         calendar.first_day(grain, *period.from) == period.from;
}

// Whole periods stay whole, though one has a 53rd week and the other does not.
Period tabled_later(const Period& period, Grain grain, int later, const Calendar& calendar) {
  if (const std::optional<int> count = whole_tabled(period, grain, calendar)) {
    return covered(calendar.find_all(grain, *period.from, later, later + *count - 1));
  }
  const chrono::days a_day(1);
  return {covered(calendar.same_day(grain, *period.from, later)),
          covered(calendar.same_day(grain, *period.until - a_day, later)) + a_day};
}

Period adjoining(const Period& period, int direction, const Calendar& calendar) {
  for (const Grain grain : {Grain::fiscal_year, Grain::fiscal_quarter}) {
    if (const std::optional<int> count = whole_tabled(period, grain, calendar)) {
      return tabled_later(period, grain, direction * *count, calendar);
    }
  }
  if (const auto months = whole_months(period)) return shifted(period, direction * *months);
  return days_earlier(period, -direction * (*period.until - *period.from));
}

}  // namespace

Period shifted(const Period& period, int months) {
  Period moved;
  if (period.from) moved.from = calendar::shifted(*period.from, calendar::Unit::month, months);
  if (period.until) {
    moved.until =
        calendar::end_before(*period.until, {-months, calendar::Unit::month},
                             period.from && *period.until - *period.from == chrono::days(1));
  }
  return moved;
}

Period preceding(const Period& period, const Calendar& calendar) {
  return adjoining(period, -1, calendar);
}

Period following(const Period& period, const Calendar& calendar) {
  return adjoining(period, 1, calendar);
}

Period one_earlier(const Period& period, Grain grain, const Calendar& calendar) {
  if (grain == Grain::day) return days_earlier(period, chrono::days(1));
  if (grain == Grain::week) return days_earlier(period, chrono::weeks(1));
  if (grain == Grain::month) return shifted(period, -1);
  if (grain != Grain::quarter && grain != Grain::fiscal_quarter)
    return years_later(period, -1, calendar);
  return keeps_to_table(period, Grain::fiscal_quarter, calendar)
             ? tabled_later(period, Grain::fiscal_quarter, -1, calendar)
             : shifted(period, -3);
}

Period years_later(const Period& period, int years, const Calendar& calendar) {
  if (years == 0) return period;
  if (whole_tabled(period, Grain::fiscal_quarter, calendar)) {
    return tabled_later(period, Grain::fiscal_quarter, 4 * years, calendar);
  }
  if (keeps_to_table(period, Grain::fiscal_year, calendar)) {
    return tabled_later(period, Grain::fiscal_year, years, calendar);
  }
  return keeps_to_table(period, Grain::fiscal_quarter, calendar)
             ? tabled_later(period, Grain::fiscal_quarter, 4 * years, calendar)
             : shifted(period, 12 * years);
}

Period as_long_from(calendar::Date start, const Period& period, const Calendar& calendar) {
  for (const Grain grain : {Grain::fiscal_year, Grain::fiscal_quarter}) {
    if (!keeps_to_table(period, grain, calendar) || calendar.first_day(grain, start) != start)
      continue;
    if (const std::optional<int> count = whole_tabled(period, grain, calendar)) {
      return covered(calendar.find_all(grain, start, 0, *count - 1));
    }
    Period days{start, start + (*period.until - *period.from)};
    const std::optional<Period> whole = calendar.find(grain, start);
    const bool is_within_one =
        calendar.first_day(grain, *period.until - chrono::days(1)) == period.from;
    return whole && is_within_one ? calendar::overlap(days, *whole) : days;
  }
  if (const auto apart = whole_months({period.from, start})) return shifted(period, *apart);
  return {start, start + (*period.until - *period.from)};
}

std::optional<int> whole_months(const Period& period) {
  if (!is_bounded(period)) return std::nullopt;
  const chrono::year_month_day from(*period.from);
  const chrono::year_month_day until(*period.until);
  if (from.day() != chrono::day(1) || until.day() != chrono::day(1)) return std::nullopt;
  return static_cast<int>((until.year() / until.month() - from.year() / from.month()).count());
}

bool is_exactly(const Period& period, Grain grain, const Calendar& calendar) {
  return is_bounded(period) && calendar.find(grain, *period.from) == period;
}

bool lasts_a_year(const Period& period) {
  if (!is_bounded(period)) return false;
  const chrono::days length = *period.until - *period.from;
  return whole_months(period) == 12 || length == chrono::weeks(52) || length == chrono::weeks(53);
}

Grain grain_of(const Period& period, const Calendar& calendar) {
  using enum Grain;
  for (const Grain grain : {day, week, month, quarter, year, fiscal_quarter, fiscal_year}) {
    if (is_exactly(period, grain, calendar)) return grain;
  }
  return none;
}

}  // namespace dst::read
