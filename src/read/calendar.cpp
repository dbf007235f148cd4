#include "read/calendar.h"

namespace dst::read {
namespace {

namespace chrono = std::chrono;
using plan::Bucket;

calendar::Date add_months(calendar::Date date, int months) {
  const chrono::year_month_day moved = chrono::year_month_day(date) + chrono::months(months);
  return moved.ok() ? calendar::Date(moved)
                    : calendar::Date(moved.year() / moved.month() / chrono::last);
}

calendar::Period days_earlier(const calendar::Period& period, chrono::days days) {
  return {*period.from - days, *period.until - days};
}

}  // namespace

calendar::Period shifted(const calendar::Period& period, int months) {
  calendar::Period moved;
  if (period.from) moved.from = add_months(*period.from, months);
  if (period.until) {
    const bool ends_month = chrono::year_month_day(*period.until).day() == chrono::day(1);
    const chrono::days last_day(ends_month ? 0 : 1);
    moved.until = add_months(*period.until - last_day, months) + last_day;
  }
  return moved;
}

calendar::Period preceding(const calendar::Period& period) {
  if (const std::optional<int> months = whole_months(period)) return shifted(period, -*months);
  return days_earlier(period, *period.until - *period.from);
}

calendar::Period following(const calendar::Period& period) {
  if (const std::optional<int> months = whole_months(period)) return shifted(period, *months);
  return {period.until, *period.until + (*period.until - *period.from)};
}

calendar::Period one_earlier(const calendar::Period& period, Bucket bucket) {
  if (bucket == Bucket::day) return days_earlier(period, chrono::days(1));
  if (bucket == Bucket::week) return days_earlier(period, chrono::weeks(1));
  return shifted(period, bucket == Bucket::month ? -1 : bucket == Bucket::quarter ? -3 : -12);
}

std::optional<int> whole_months(const calendar::Period& period) {
  if (!is_bounded(period)) return std::nullopt;
  const chrono::year_month_day from(*period.from);
  const chrono::year_month_day until(*period.until);
  if (from.day() != chrono::day(1) || until.day() != chrono::day(1)) return std::nullopt;
  return static_cast<int>((until.year() / until.month() - from.year() / from.month()).count());
}

Bucket bucket_of(const calendar::Period& period) {
  if (!is_bounded(period)) return Bucket::none;
  const auto days = (*period.until - *period.from).count();
  if (days == 1) return Bucket::day;
  if (days == 7 && chrono::weekday(*period.from) == chrono::Monday) return Bucket::week;
  const unsigned month = static_cast<unsigned>(chrono::year_month_day(*period.from).month()) - 1;
  const std::optional<int> months = whole_months(period);
  if (months == 1) return Bucket::month;
  if (months == 3 && month % 3 == 0) return Bucket::quarter;
  return months == 12 && month == 0 ? Bucket::year : Bucket::none;
}

int year_of(calendar::Date date) { return static_cast<int>(chrono::year_month_day(date).year()); }

}  // namespace dst::read
