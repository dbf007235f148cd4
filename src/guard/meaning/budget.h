// A bound on what the check of one Query may cost.
#pragma once

#include <cstddef>

#include "base/error.h"

namespace dst::guard {

// Throws an Error when it runs out.
class Budget {
 public:
  void spend_steps(std::size_t steps) {
    check_interrupts();
    spent_ += steps;
    if (spent_ > max_steps) {
      throw Error(sqlstate::limit_exceeded, "the query is too complex to check");
    }
  }

  // For nodes that are built or copied, which take memory too.
  void spend_parts(std::size_t parts) { spend_steps(parts * steps_in_a_part); }

 private:
  static constexpr std::size_t max_steps = 30'000'000;
  static constexpr std::size_t steps_in_a_part = 100;

  std::size_t spent_ = 0;
};

}  // namespace dst::guard
