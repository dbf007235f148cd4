#include "plan/calendar.h"

#include <algorithm>
#include <chrono>

#include "plan/values.h"

namespace dst::plan {
namespace {

struct Length {
  int days = 0;
  int months = 0;
};

Length length_of(Bucket bucket, Bucket lag) {
  if (lag == Bucket::day) return {.days = 1};
  if (lag == Bucket::week) return {.days = 7};
  if (bucket == Bucket::week) return {.days = lag == Bucket::year ? 364 : 91};
  if (lag == Bucket::month) return {.months = 1};
  return {.months = lag == Bucket::quarter ? 3 : 12};
}

// A day that the earlier month lacks gives that month's last day, plus `overflow`.
calendar::Date earlier(calendar::Date day, Length length, int overflow) {
  using namespace std::chrono;
  const year_month_day moved = year_month_day(day - days(length.days)) - months(length.months);
  return moved.ok() ? sys_days(moved)
                    : sys_days(moved.year() / moved.month() / last) + days(overflow);
}

}  // namespace

bool can_step(Bucket bucket, Bucket lag) {
  return is_calendar(bucket) && is_calendar(lag) && lag >= bucket &&
         !(bucket == Bucket::week && lag == Bucket::month);
}

std::string interval_sql(Bucket bucket, Bucket lag) {
  const Length length = length_of(bucket, lag);
  const int count = length.days + length.months;
  return "INTERVAL '" + std::to_string(count) + (length.days > 0 ? " day" : " month") +
         (count == 1 ? "'" : "s'");
}

calendar::Period step_back(const calendar::Period& period, Bucket bucket, Bucket lag) {
  calendar::Period moved;
  if (period.from) moved.from = earlier(*period.from, length_of(bucket, lag), 0);
  if (period.until) moved.until = earlier(*period.until, length_of(bucket, lag), 1);
  return moved;
}

}  // namespace dst::plan
