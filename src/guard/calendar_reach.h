// A calendar table must have every day that a query cuts by it, or a period would be cut short.
#pragma once

#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "sql/statement.h"

namespace dst::guard {

// A decline where the data runs past either end of the table, within the periods asked.
std::optional<NonAnswer> check_calendar_reach(const lens::Lens& lens, const query::Query& query,
                                              const sql::Statement& statement, calendar::Date today,
                                              Database& database);

}  // namespace dst::guard
