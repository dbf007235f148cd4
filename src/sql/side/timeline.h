// The times at which an entity has rows, and the query that finds them.
#pragma once

#include <compare>
#include <cstddef>
#include <string>
#include <vector>

#include "calendar/calendar.h"
#include "lens/lens.h"
#include "query/measures.h"

namespace dst::sql {

// An entity's rows along a time member. That may be a parent's, which goes on when the rows stop.
struct Timeline {
  lens::EntityId entity = 0;
  lens::EntityId dated = 0;  // The member's entity.
  lens::MemberId member = 0;
  auto operator<=>(const Timeline&) const = default;
};

// What a period with no named time applies to.
std::vector<Timeline> own_timelines(const lens::Lens& lens, lens::EntityId entity);
std::vector<Timeline> own_timelines(const lens::Lens& lens, const query::Measure& measure);

// Whether indexes lead from a time to the entity's rows.
bool is_indexed(const lens::Lens& lens, const Timeline& timeline);

// `cuts` are in order, and divide all time into tiles. Each row is the first and last time in one
// tile, on the lens's clock; a tile with none has NULLs or no row. It costs two index reads a tile,
// or else one scan.
std::string tiles_sql(const lens::Lens& lens, const Timeline& timeline,
                      const std::vector<calendar::Date>& cuts);

// Looks at `rows` rows near each end of a period, which it finds by halving the entity's `pages`,
// since most tables are stored in the order of time. One row, on the lens's clock: the first and
// last time that it met in the period, the last that it met before `horizon`, and the first of all.
std::string glimpse_sql(const lens::Lens& lens, const Timeline& timeline,
                        const calendar::Period& period, calendar::Date horizon, std::size_t pages,
                        std::size_t rows);

}  // namespace dst::sql
