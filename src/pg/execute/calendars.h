// Lenses' calendar tables, as the current user reads them.
#pragma once

#include <map>
#include <string>

#include "base/outcome.h"
#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::pg {

// While one lives, each lens's table is read at most once. An ask inside another has its own.
class CalendarsOfAsk {
 public:
  CalendarsOfAsk();
  ~CalendarsOfAsk();
  CalendarsOfAsk(const CalendarsOfAsk&) = delete;
  CalendarsOfAsk& operator=(const CalendarsOfAsk&) = delete;

  static Outcome<calendar::Calendar> fetch(const lens::Lens& lens);

 private:
  CalendarsOfAsk* outer_;
  std::map<std::string, Outcome<calendar::Calendar>> by_lens_;
};

}  // namespace dst::pg
