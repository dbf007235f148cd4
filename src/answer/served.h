// A query that has passed every guard, and its result.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <vector>

#include "answer/candidate.h"
#include "answer/style.h"
#include "base/rows.h"
#include "guard/inspection.h"
#include "sql/statement.h"

namespace dst::answer {

struct Served {
  Candidate candidate;                      // As it ran, after any repair.
  std::optional<sql::Statement> statement;  // Wherever there is a Query.
  std::shared_ptr<const guard::Inspection> inspection;
  Rows result;
  std::vector<Style> styles;
  std::optional<std::chrono::sys_seconds> data_as_of;
  std::string headline;  // See wording.h.
};

}  // namespace dst::answer
