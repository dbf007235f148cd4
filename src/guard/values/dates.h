// When an entity has rows and when it has none, as far as one read has shown.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "calendar/calendar.h"
#include "guard/values/probe.h"
#include "guard/values/windows.h"
#include "sql/side/timeline.h"

namespace dst::guard {

// Days in a row on which there are no rows. Those before and after all the data have an open end.
struct Silence {
  calendar::Period days;
  std::string since;  // The time of day of the last row before it, as "14:05"; empty for a date.
};

struct Dates {
  calendar::Period range;         // From the first row to the last; open if there are none.
  std::vector<Silence> silences;  // In order. All that reach a cut, and no others.
  std::chrono::days usual{0};     // The median silence at a cut within the range.

  [[nodiscard]] bool has_rows() const { return range.from.has_value(); }
  [[nodiscard]] bool is_silent(const calendar::Period& period) const;
};

// Whether rows were seen within so many days of the period's start, and of its end or today.
bool fills(const calendar::Period& seen, const calendar::Period& period, calendar::Date today,
           std::chrono::days at_start, std::chrono::days at_end);

// The data may end at some hour of it, which its own rows cannot show.
bool is_one_past_day(const calendar::Period& period, calendar::Date today);

// Whether a few pages show that the data fills the period. No means only that they do not.
bool is_seen_to_fill(ValueProbe& probe, const sql::Timeline& timeline,
                     const calendar::Period& period, calendar::Date today);

// Cuts time at the ends of the windows' periods, and inside those that may have holes. None if the
// read fails.
std::optional<Dates> read_dates(ValueProbe& probe, const sql::Timeline& timeline,
                                const std::vector<Window>& windows, calendar::Date today);

}  // namespace dst::guard
