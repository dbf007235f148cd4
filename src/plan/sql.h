// The one place where a Plan becomes SQL.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"
#include "plan/plan.h"

namespace dst::plan {

// A column of the result. Groups come first, then each measure with the columns derived from it.
struct Output {
  enum class Role {
    group,    // Also a column of a list.
    measure,  // In a comparison, the figure in periods[0]; under a rollup, the rolled-up figure.
    share,
    baseline,  // In a comparison, the figure in periods[1].
    difference,
    growth,
    running_total,
    stale,  // True on a line that holds a stale row.
  };

  std::string name;
  Role role = Role::group;
  std::size_t index = 0;  // In Plan::groups for a group, else in Plan::measures.
  lens::Metric::Format format = lens::Metric::Format::number;
  std::string currency;
};

struct Statement {
  std::string sql;  // One SELECT, with no closing semicolon.
  std::vector<Output> columns;
  std::vector<Field> time_fields;  // The members that periods and buckets were applied to.
  std::vector<EntityId> entities;  // Every entity that the SQL reads.
  // The steps to one row that it joins and that no index proves, each as its join and its start.
  std::vector<std::pair<std::size_t, EntityId>> unproven_steps;
  std::vector<std::string> notes;  // Whole sentences on what the reader could not guess.
};

// Entities whose rows are stale where their Freshness::row_flag is not true.
struct StaleRows {
  std::vector<EntityId> hidden;
  std::vector<EntityId> marked;  // A list or a breakdown gets a last column `stale`.
};

// Validates the Plan first. The non-answer is `not_expressible`, or an `ambiguous_reading`
// clarification whose options have a label and no question.
Outcome<Statement> write_sql(const lens::Lens& lens, const Plan& plan, const StaleRows& stale = {});

// One row of one column: how many of the measured or listed rows that pass the Plan's filters are
// stale, or are joined to a stale row, of one of `entities`.
Outcome<std::string> count_stale_sql(const lens::Lens& lens, const Plan& plan,
                                     const std::vector<EntityId>& entities);

}  // namespace dst::plan
