// dst.timeout, for the work that an ask does itself. A query or a model's call has its own limit,
// and its time is not counted here.
#pragma once

#include <chrono>

namespace dst::pg {

// Throws OutOfTime once the limit in force has passed.
void check_time_limit();

// In force while it lives. The clock of the limit before it stands still meanwhile.
class TimeLimit {
 public:
  using Clock = std::chrono::steady_clock;

  // Zero is no limit.
  explicit TimeLimit(std::chrono::milliseconds limit);
  TimeLimit(const TimeLimit&) = delete;
  TimeLimit& operator=(const TimeLimit&) = delete;
  ~TimeLimit();

  static TimeLimit none() { return TimeLimit(std::chrono::milliseconds(0)); }

 private:
  friend void check_time_limit();

  std::chrono::milliseconds limit_;
  Clock::time_point began_ = Clock::now();
  Clock::duration stood_still_{};
  TimeLimit* outer_;
};

}  // namespace dst::pg
