// Before a query runs: is each string that it compares with a column really stored there?
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <variant>

#include "base/outcome.h"
#include "guard/values/probe.h"
#include "plan/plan.h"
#include "plan/sql.h"

namespace dst::guard {

struct Inspection;

// The query under examination.
struct Subject {
  const std::string& question;
  const std::string& sql;
  const Inspection& inspection;                // Of `sql`.
  const plan::Plan* plan = nullptr;            // Where there is one,
  const plan::Statement* statement = nullptr;  // with what was written for it.
  bool certified = false;                      // Investigated, but never repaired or questioned.
  // A Plan as a question, for Option::question. Without a Plan, `question` is rewritten instead.
  std::function<std::string(const plan::Plan&)> reading;
  bool only_explained = false;  // No data may be read for it.
};

// The query with stored values in place of its literals: a Plan if the subject had one, else SQL.
// It starts again at inspection. A literal is repaired only once, so the loop ends.
struct Repair {
  std::optional<plan::Plan> plan;
  std::string sql;
};

// Carry on, run this instead, or stop.
using ValueVerdict = std::variant<std::monostate, Repair, NonAnswer>;

// A literal that a complete dictionary lacks is read live, and so is one whose absence the result
// would not show: negated, or one of several. The non-answer is an `unknown_value` clarification.
// Each repair leaves a note.
ValueVerdict check_values(ValueProbe& probe, const Subject& subject, Findings& findings);

}  // namespace dst::guard
