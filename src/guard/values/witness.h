// With no index on the time, a query's own scan can show that the data fills its period.
#pragma once

#include <optional>
#include <string>

#include "base/rows.h"
#include "calendar/calendar.h"
#include "lens/lens.h"
#include "query/query.h"
#include "sql/statement.h"

namespace dst::guard {

// SQL for the same rows as `statement`, each with two more columns: the first and the last time
// that went into it. None where that is of no use, or would cost a scan or change the rows.
std::optional<std::string> witnessed_sql(const lens::Lens& lens, const query::Query& query,
                                         const sql::Setting& setting,
                                         const sql::Statement& statement);

// Takes those columns off the result, and gives the days that they span. Open if there are none.
calendar::Period take_witnessed_days(Rows& result);

}  // namespace dst::guard
