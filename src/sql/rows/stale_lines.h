// After a partial refresh: which lines of a result hold a stale row.
#pragma once

#include <string>
#include <vector>

#include "query/paths.h"
#include "sql/rows/fields.h"
#include "sql/scope.h"

namespace dst::sql {

// True of a row of the scope's root that is linked to a stale row at the end of `path`.
std::string touches_stale(Scope& scope, const Path& path);

// Conditions, any of which makes a row stale: one for each marked entity that the scope has joined,
// or that the tests read in a subquery. Call it once the scope has joined all that it needs.
std::vector<std::string> stale_marks(Scope& scope, const Origin& origin,
                                     const std::vector<Test>& tests);

ResultColumn stale_column(const std::string& sql);

}  // namespace dst::sql
