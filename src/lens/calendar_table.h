// The fiscal periods of a lens's calendar table, read for one ask.
#pragma once

#include <string_view>

#include "base/database.h"
#include "base/outcome.h"
#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::lens {

// The calendar to read the words with: the lens's own, with its table's periods if they need them.
Outcome<calendar::Calendar> calendar_for(Database& database, const Lens& lens,
                                         std::string_view words);

// Its two halves. `earlier` is the reading that the words follow.
bool needs_calendar_table(const Lens& lens, std::string_view words, std::string_view earlier = {});
Outcome<calendar::Calendar> fetch_calendar(Database& database, const Lens& lens);

// For those that read words and hold no Database.
class CalendarSource {
 public:
  virtual ~CalendarSource() = default;

  Outcome<calendar::Calendar> calendar_for(const Lens& lens, std::string_view words,
                                           std::string_view earlier) {
    if (needs_calendar_table(lens, words, earlier)) return tabled_calendar(lens);
    return lens.calendar;
  }

 protected:
  // As fetch_calendar. One with no data behind it covers no period.
  virtual Outcome<calendar::Calendar> tabled_calendar(const Lens& lens) { return lens.calendar; }
};

}  // namespace dst::lens
