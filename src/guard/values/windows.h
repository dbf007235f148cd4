// The periods that a query reads, each with the rows that it applies to.
#pragma once

#include <optional>
#include <vector>

#include "calendar/calendar.h"
#include "guard/values/values.h"
#include "plan/timeline.h"

namespace dst::guard {

struct Window {
  enum class Kind {
    asked,     // The query's rows lie in it.
    compared,  // One side of a comparison of periods.
    lacked,    // "clients with no orders in 2024"
    excluded,  // "orders not in 2024"
    spanned,   // What a trend or a change runs along. It may be all time.
  };

  Kind kind = Kind::asked;
  std::vector<plan::Timeline> timelines;  // Several where each measure has its own.
  std::vector<calendar::Period> periods;  // Any one of them.
  std::optional<calendar::Unit> bucket;   // Of a trend.
  bool every_bucket = false;              // An empty bucket would show, as a zero or as a hole.
  bool changes = false;                   // Its figures are set against those of another time.
  bool may_have_holes = false;            // Its inside is worth reading, and not just its ends.

  // Whether an empty result may be due to it.
  [[nodiscard]] bool selects() const { return kind == Kind::asked || kind == Kind::compared; }
};

// Leaves out a period that is one choice among other kinds of filter.
std::vector<Window> find_windows(const lens::Lens& lens, const Subject& subject,
                                 const Rows& result);

}  // namespace dst::guard
