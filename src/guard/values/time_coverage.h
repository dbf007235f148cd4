// Whether the data covers the periods that a query reads, and what to say where it does not.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/outcome.h"
#include "calendar/calendar.h"
#include "guard/values/dates.h"
#include "guard/values/probe.h"
#include "guard/values/windows.h"
#include "sql/side/timeline.h"

namespace dst::guard {

// Whole sentences.
struct Shortfalls {
  std::vector<std::string> doubts;  // A period or a bucket has no rows, or a change is distorted.
  std::vector<std::string> notes;   // One is covered in part.
};

// Each timeline is read when it is first needed, for all the windows at once.
class TimeCoverage {
 public:
  TimeCoverage(ValueProbe& probe, const std::vector<Window>& windows, calendar::Date today)
      : probe_(probe), windows_(windows), today_(today) {}

  // A `no_data` decline if none of the window's periods overlaps the data of any of its timelines.
  std::optional<NonAnswer> outside(const Window& window);

  // Whether a read has found a row of the entity.
  [[nodiscard]] bool saw_rows(lens::EntityId entity) const;

  void add_shortfalls(const Window& window, const sql::Timeline& timeline, Shortfalls& found);

 private:
  const std::optional<Dates>& dates(const sql::Timeline& timeline);
  bool is_plainly_filled(const Window& window, const sql::Timeline& timeline);
  calendar::Period days_of_any(const Window& window);
  bool lacks_all_rows(const sql::Timeline& timeline, const calendar::Period& period);

  ValueProbe& probe_;
  const std::vector<Window>& windows_;
  calendar::Date today_;
  std::map<sql::Timeline, std::optional<Dates>> dates_;
  std::map<std::pair<const Window*, sql::Timeline>, bool> filled_;
};

}  // namespace dst::guard
