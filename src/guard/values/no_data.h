// Whether there is any data to answer from: rows, values of a measure, and the dates they cover.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "calendar/calendar.h"
#include "guard/values/probe.h"
#include "guard/values/windows.h"
#include "plan/plan.h"

namespace dst::guard {

// Each gives a `no_data` decline or, also where the read fails, nothing.
std::optional<NonAnswer> empty_entity(ValueProbe& probe, lens::EntityId entity);
std::optional<NonAnswer> empty_measure(ValueProbe& probe, const plan::Measure& measure);

// The dates that time members cover. Each member is read at most once.
class TimeCoverage {
 public:
  explicit TimeCoverage(ValueProbe& probe) : probe_(probe) {}

  // A `no_data` decline if none of the window's periods overlaps the data of any of its members.
  std::optional<NonAnswer> outside(const Window& window);

  [[nodiscard]] std::size_t reads() const { return extents_.size(); }

  // Whether the window's members have all been read.
  [[nodiscard]] bool knows(const Window& window) const;

  // Whether a read has found a row of the entity.
  [[nodiscard]] bool saw_rows(lens::EntityId entity) const;

  // Sentences on where the data starts or ends inside the window. Only a member that an index
  // serves is read for them.
  std::vector<std::string> edges_within(const Window& window, calendar::Date today);

 private:
  struct Extent {
    bool known = false;
    bool has_values = false;
    std::optional<calendar::Date> first;  // None also for an infinite date.
    std::optional<calendar::Date> last;
  };

  const Extent& extent(MemberRef time);

  ValueProbe& probe_;
  std::map<MemberRef, Extent> extents_;
};

}  // namespace dst::guard
