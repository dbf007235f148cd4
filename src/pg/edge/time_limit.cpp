#include "pg/edge/time_limit.h"

#include <utility>

#include "base/out_of_time.h"

namespace dst::pg {
namespace {

TimeLimit* limit_in_force = nullptr;

}  // namespace

TimeLimit::TimeLimit(std::chrono::milliseconds limit)
    : limit_(limit), outer_(std::exchange(limit_in_force, this)) {}

TimeLimit::~TimeLimit() {
  limit_in_force = outer_;
  if (outer_ != nullptr) outer_->stood_still_ += Clock::now() - began_;
}

void check_time_limit() {
  // Checks come microseconds apart, and reading the clock at each would show.
  constexpr unsigned checks_per_reading = 16;
  static unsigned checks = 0;
  const TimeLimit* limit = limit_in_force;
  if (limit == nullptr || limit->limit_.count() == 0 || ++checks % checks_per_reading != 0) return;
  if (TimeLimit::Clock::now() - limit->began_ - limit->stood_still_ > limit->limit_)
    throw OutOfTime(limit->limit_);
}

}  // namespace dst::pg
