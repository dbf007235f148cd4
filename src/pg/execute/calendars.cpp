#include "pg/execute/calendars.h"

#include <utility>

#include "lens/calendar_table.h"
#include "pg/execute/database.h"

namespace dst::pg {
namespace {

CalendarsOfAsk* innermost_calendars = nullptr;

}  // namespace

CalendarsOfAsk::CalendarsOfAsk() : outer_(std::exchange(innermost_calendars, this)) {}

CalendarsOfAsk::~CalendarsOfAsk() { innermost_calendars = outer_; }

Outcome<calendar::Calendar> CalendarsOfAsk::fetch(const lens::Lens& lens) {
  if (innermost_calendars == nullptr) return lens::fetch_calendar(database(), lens);
  auto& known = innermost_calendars->by_lens_;
  if (!known.contains(lens.name)) known.emplace(lens.name, lens::fetch_calendar(database(), lens));
  return known.at(lens.name);
}

}  // namespace dst::pg
