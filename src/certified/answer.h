// Certified answers as they are stored.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "calendar/calendar.h"
#include "lens/calendar_table.h"
#include "lens/files/examples.h"

namespace dst::certified {

struct Answer {
  long id = 0;
  std::string lens;
  lens::CertifiedAnswer entry;  // Its `verified_by` and `created_at` are who certified it and when.
  std::string recorded_by;      // The role that inserted or applied it.
  // In the lens's time zone: when it was certified, and what its SQL would take for today.
  std::optional<calendar::Date> certified_on;
  std::optional<calendar::Date> real_today;
};

class Store : public lens::CalendarSource {
 public:
  // The active answers filed under one of `keys`, in `lens` or, if that is empty, in any lens.
  // The first key is the exact one. They come by lens, newest first.
  virtual std::vector<Answer> find(const std::vector<std::string>& keys,
                                   const std::string& lens) = 0;
};

}  // namespace dst::certified
