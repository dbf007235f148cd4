// Picks the lens for a JSON request, by the names in it.
#pragma once

#include <chrono>
#include <string>

#include "lens/calendar_table.h"
#include "route/router.h"

namespace dst::route {

class Directory;

// With a lens, the Decision has an `interpretation`. Throws an Error for a malformed request.
Decision route_request(const std::string& request, std::chrono::sys_seconds now,
                       Directory& directory, lens::CalendarSource& calendars);

}  // namespace dst::route
