// The range of the data's times, and series of times to stand in for rows.
#pragma once

#include <string>
#include <vector>

#include "query/measures.h"
#include "sql/rows/fields.h"

namespace dst::sql {

// On a query of one row, this keeps the planner from copying its subqueries to each use.
inline constexpr const char* once = "LIMIT 1";

// A WITH query of `first_time` and `last_time`, on the lens's clock, over all these members. It has
// no row where they have no value.
std::string data_span(Context& context, const std::vector<lens::MemberRef>& times,
                      bool through_today);

struct Series {
  std::string bounds;  // A WITH query of `first_time` and `last_time`.
  Grain step = Grain::day;
  lens::MemberRef time;     // What it stands in for.
  std::vector<Test> tests;  // They read only that time, as do the keys.
  std::vector<std::size_t> keys;
};

// A row for each step that passes the tests: the columns of the keys, and then the step itself.
Result write_series(Context& context, const Query& query, const Series& series);

// For a grain that no calendar table gives.
std::string step_sql(Grain grain);

// As write_series, from a WITH query that has a column `step` of that type.
Result write_steps(Context& context, const Query& query, const Series& series,
                   const Operand& steps);

}  // namespace dst::sql
