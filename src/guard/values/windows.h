// The periods that a query reads, each with the time members that it applies to.
#pragma once

#include <vector>

#include "calendar/calendar.h"
#include "guard/values/saved_values.h"
#include "guard/values/values.h"

namespace dst::guard {

struct Window {
  std::vector<MemberRef> times;           // Several where each measure has its own.
  std::vector<calendar::Period> periods;  // Any one of them.
  bool negated = false;                   // "clients with no orders in 2024"
  bool compared = false;                  // One side of a comparison of periods.
};

// Leaves out a period that is one choice among other kinds of filter.
std::vector<Window> find_windows(const lens::Lens& lens, const Subject& subject);

}  // namespace dst::guard
