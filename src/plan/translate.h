// A Plan as the Query that it means.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"
#include "plan/plan.h"
#include "query/literals.h"
#include "sql/statement.h"

namespace dst::plan {

// The Query has passed the checker.
Outcome<query::Query> to_query(const lens::Lens& lens, const Plan& plan);

// Why there is none, as a sentence for the asker or a model.
std::optional<std::string> find_fault(const lens::Lens& lens, const Plan& plan);

Outcome<sql::Statement> write_sql(const lens::Lens& lens, const Plan& plan,
                                  const sql::Setting& setting);

Plan substituted(const lens::Lens& lens, Plan plan, const query::Substitutions& substitutions);

}  // namespace dst::plan
