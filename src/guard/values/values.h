// Before a query runs: is each string that it compares with a column really stored there?
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "base/outcome.h"
#include "guard/values/probe.h"
#include "query/literals.h"
#include "sql/statement.h"

namespace dst::guard {

struct Inspection;

// The query under examination.
struct Subject {
  const std::string& question;
  const std::string& sql;
  const Inspection& inspection;               // Of `sql`.
  const query::Query* query = nullptr;        // Where there is one,
  const sql::Statement* statement = nullptr;  // with what was written for it.
  bool is_exact = false;                      // Investigated, but never repaired or questioned.
  // What asks the Query with other values, for Option::question. Without one, `question` is
  // rewritten instead.
  std::function<std::string(const query::Substitutions&)> reading;
  bool only_explained = false;  // No data may be read for it.
  calendar::Date today;
};

// Stored values in place of the query's literals and, where there is no Query, the SQL with them.
// It starts again at inspection. A literal is repaired only once, so the loop ends.
struct Repair {
  query::Substitutions substitutions;
  std::string sql;
};

// Carry on, run this instead, or stop.
using ValueVerdict = std::variant<std::monostate, Repair, NonAnswer>;

// A literal that a complete dictionary lacks is read live, and so is one whose absence the result
// would not show: negated, or one of several. The non-answer is an `unknown_value` clarification.
// Each repair leaves a note.
ValueVerdict check_values(ValueProbe& probe, const Subject& subject, Findings& findings);

}  // namespace dst::guard
