// The parts of a lens that the caller's grants let them ask about.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::answer {

// Whether the caller may read every table and column of a SELECT, which is not run.
using MayRead = std::function<bool(const std::string& sql)>;

// Each part is judged by the SQL that reads it, with the joins and populations that come with that.
class Readable {
 public:
  Readable(const lens::Lens& lens, MayRead may_read, calendar::Date today);

  [[nodiscard]] bool entity(lens::EntityId id) const { return entities_[id]; }
  [[nodiscard]] bool member(lens::MemberRef at) const { return members_[at.entity][at.member]; }
  [[nodiscard]] bool metric(lens::MetricRef at) const;
  [[nodiscard]] bool reference(const lens::Reference& target) const;
  [[nodiscard]] bool expression(const lens::Expression& sql) const;

 private:
  [[nodiscard]] bool parts_of(lens::MetricRef at) const;

  const lens::Lens& lens_;
  MayRead may_read_;
  calendar::Date today_;
  std::vector<bool> entities_;
  std::vector<std::vector<bool>> members_;  // False for an internal one.
};

}  // namespace dst::answer
