// What a period in words is read with.
#pragma once

#include "calendar/calendar.h"
#include "lens/calendar_table.h"

namespace dst::query {

struct Present {
  calendar::Date today;
  lens::CalendarSource& calendars;
};

}  // namespace dst::query
