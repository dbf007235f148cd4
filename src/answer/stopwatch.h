// Times the stages of one ask.
#pragma once

#include <algorithm>
#include <chrono>
#include <string_view>
#include <vector>

#include "answer/response.h"

namespace dst::answer {

class Stopwatch {
 public:
  // Adds the time since the last lap to the stage's total.
  void lap(std::string_view stage) {
    auto timing = std::ranges::find(timings_, stage, &Timing::stage);
    if (timing == timings_.end()) timing = timings_.insert(timing, {std::string(stage)});
    const Clock::time_point now = Clock::now();
    timing->milliseconds += std::chrono::duration<double, std::milli>(now - last_).count();
    last_ = now;
  }

  [[nodiscard]] const std::vector<Timing>& timings() const { return timings_; }

 private:
  using Clock = std::chrono::steady_clock;

  Clock::time_point last_ = Clock::now();
  std::vector<Timing> timings_;
};

}  // namespace dst::answer
