// A comparison of a time with a moment, in SQL's meaning, as the days that it lets through.
#pragma once

#include <chrono>
#include <optional>

#include "calendar/calendar.h"
#include "query/query.h"

namespace dst::table {

// On the lens's clock.
using Moment = std::chrono::sys_time<std::chrono::microseconds>;

struct Bound {
  calendar::Period days;
  bool is_exact = false;  // Otherwise only a part of its first or last day passes.
};

// The time is cut to `grain`: none, or from `day` to `year` with weeks from Monday. None for a
// moment outside the years 2 to 9998.
std::optional<Bound> bound_of(calendar::Grain grain, query::Comparison op, Moment moment);

// The grain of a time that is cut first to `inner` and then to `outer`, if it has one.
std::optional<calendar::Grain> cut_twice(calendar::Grain inner, calendar::Grain outer);

// All the tests, with the periods of each time made one.
query::Test all_together(const std::vector<query::Test>& tests);

}  // namespace dst::table
