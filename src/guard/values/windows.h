// The periods that a query reads, each with the rows that it applies to.
#pragma once

#include <algorithm>
#include <optional>
#include <vector>

#include "calendar/calendar.h"
#include "guard/values/values.h"
#include "sql/side/timeline.h"

namespace dst::guard {

struct Window {
  enum class Kind {
    asked,     // The query's rows lie in it.
    compared,  // One side of a comparison of periods.
    lacked,    // "clients with no orders in 2024"
    excluded,  // "orders not in 2024"
    spanned,   // What a trend or a change runs along. It may be all time.
    held,      // Rows that began in it may still be valid, so it need not be filled.
  };

  Kind kind = Kind::asked;
  std::vector<sql::Timeline> timelines;   // Several where each measure has its own.
  std::vector<calendar::Period> periods;  // Any one of them.
  std::optional<calendar::Grain> bucket;  // Of a trend: whole days, cut by a rule.
  bool picks_buckets = false;             // Some are picked or averaged, so a part of one misleads.
  bool rolls = false;           // Each figure reaches back, the first ones to before the data.
  bool mixes = false;           // Its timelines are shown side by side, or worked into one figure.
  bool changes = false;         // Its figures are set against those of another time.
  bool may_have_holes = false;  // Its inside is worth reading, and not just its ends.
  bool operator==(const Window&) const = default;

  // Whether the data of one timeline may cover other days than another's.
  [[nodiscard]] bool is_mixed() const {
    return mixes && std::ranges::any_of(timelines, [&](const sql::Timeline& one) {
             return one.dated != timelines.front().dated;
           });
  }

  // Whether an empty result may be due to it.
  [[nodiscard]] bool selects() const {
    return kind == Kind::asked || kind == Kind::compared || kind == Kind::held;
  }
};

std::vector<Window> find_windows(const lens::Lens& lens, const Subject& subject,
                                 const Rows& result);

}  // namespace dst::guard
