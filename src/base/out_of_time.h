// What check_interrupts throws once an ask has used up its time. The ask ends in a `timeout`.
#pragma once

#include <chrono>
#include <stdexcept>
#include <string>

namespace dst {

// It is no Error, since a stage may catch one of those and go on.
struct OutOfTime : std::runtime_error {
  explicit OutOfTime(std::chrono::milliseconds limit)
      : std::runtime_error("working on the question took longer than " +
                           std::to_string(limit.count()) + " ms") {}
};

}  // namespace dst
