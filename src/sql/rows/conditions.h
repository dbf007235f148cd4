// Tests as SQL conditions on a scope's rows.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sql/rows/fields.h"

namespace dst::sql {

// For the scope's WHERE clause. A test across a one-to-many link becomes an EXISTS, unless the
// scope has joined that link already.
std::vector<std::string> where_conditions(Scope& scope, const Origin& origin,
                                          const std::vector<Test>& tests);

// As one condition that may be false for rows that the scope keeps.
std::string condition_sql(Scope& scope, const Origin& origin, const std::vector<Test>& tests);

// Every path from the origin that the tests read, not counting what lies beyond a Some's rows.
std::vector<Path> paths_read(Context& context, const Origin& origin,
                             const std::vector<Test>& tests);

// Whether the test reads some Fields of the row, each of which `passes`, and nothing else.
bool reads_only(const Test& test, const std::function<bool(const Field&)>& passes);

}  // namespace dst::sql
