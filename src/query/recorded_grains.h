// A time that is known only by the month, say, tells nothing of a day or a week.
#pragma once

#include "calendar/calendar.h"
#include "lens/lens.h"
#include "query/query.h"

namespace dst::query {

// Stops a Query that cuts a time more finely than its member's `grain`. Inner Queries are judged
// when their turn comes.
void require_recorded_grains(const lens::Lens& lens, const Query& query, calendar::Date today);

}  // namespace dst::query
