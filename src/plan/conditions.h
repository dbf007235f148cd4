// A Plan's filters as SQL conditions on a scope's rows.
#pragma once

#include <string>
#include <vector>

#include "plan/fields.h"

namespace dst::plan {

// For the scope's WHERE clause. A filter across a one-to-many link becomes an EXISTS, unless the
// scope has joined that link already.
std::vector<std::string> where_conditions(Scope& scope, const Origin& origin,
                                          const std::vector<Filter>& filters);

// As one condition that may be false for rows that the scope keeps.
std::string condition_sql(Scope& scope, const Origin& origin, const std::vector<Filter>& filters);

// Every path from the origin that the filter reads, not counting what lies beyond a `linked`.
std::vector<Path> paths_read(Context& context, const Origin& origin, const Filter& filter);

// The Fields that the filter reads, not counting those of a `linked` or an inner Plan.
std::vector<Field> fields_read(const Filter& filter);

// With the children of each `all` in its place.
std::vector<Filter> flatten(const std::vector<Filter>& filters);

}  // namespace dst::plan
