// What the lens took to be true of its tables, checked for one query as it is about to run.
#pragma once

#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/inspection.h"
#include "lens/lens.h"
#include "sql/statement.h"

namespace dst::guard {

// Declines a query that reads a column whose values are no longer of the kind that was applied.
std::optional<NonAnswer> check_column_types(const lens::Lens& lens, const Inspection& inspection);

// Declines a query in which a join "to one" that no index proves meets several rows, unless the
// join allows that and dst wrote the query. Gives those steps. Each such join costs a read. With no
// statement, it checks those between any two tables that the query reads.
Outcome<sql::JoinSteps> check_unproven_joins(const lens::Lens& lens, const Inspection& inspection,
                                             const sql::Statement* statement, Database& database);

// Adds an assumption for each inferred join that the query crosses.
void state_inferred_joins(const lens::Lens& lens, const Inspection& inspection,
                          const sql::Statement* statement, Findings& findings);

}  // namespace dst::guard
