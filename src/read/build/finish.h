// A whole question as a Query.
#pragma once

#include <vector>

#include "read/meaning/build.h"

namespace dst::read {

// One for each thing that it may mean. Each has passed the checker.
std::vector<Query> finished(Build& build, const Ask& ask, query::Standing standing);

// A breakdown of a figure: its key, and what else it says of the figure's rows.
struct Grouping {
  Field key;
  Scope scope;
  int strain = 0;
};

std::vector<Grouping> as_group(Build& build, const Rows& group, const Figure& figure);

// The grain that each of the periods is exactly one of, if any.
Grain common_grain(const Build& build, const Days& days);

// For finish.cpp. Each takes an Ask whose ranking has its key.
std::vector<query::Sketch> as_list(Build& build, const Ask& ask, query::Standing standing);
std::vector<query::Sketch> as_table(Build& build, const Ask& ask);

// Adds a ranking by that value.
void set_top(Build& build, Query& query, const Degree& degree, Value by, bool is_plural);

}  // namespace dst::read
