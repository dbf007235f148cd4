// The questions that this process has read lately.
//
// A reading follows from the lens, the question with its day, and what the dictionary replied. So a
// kept one is used only after the dictionary has been asked the same again, as the present caller,
// and has replied the same.
#pragma once

#include <functional>

#include "read/resolver.h"

namespace dst::read {

struct FreshReading {
  Resolution resolution;
  bool heeds_clock = false;  // It depends on the time of day.
};

// The lens must be one of lens::keeping_derived, or nothing is ever found again.
Resolution recent_reading(const lens::Lens& lens, const Question& question, Dictionary& dictionary,
                          const std::function<FreshReading(Dictionary&)>& read);

}  // namespace dst::read
