// The one place where a Query becomes SQL.
#pragma once

#include <cstddef>
#include <string>
#include <utility>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"
#include "query/columns.h"
#include "query/query.h"
#include "sql/spellings.h"

namespace dst::sql {

// Steps to one row, each as its join and its start.
using JoinSteps = std::vector<std::pair<std::size_t, lens::EntityId>>;

struct Statement {
  std::string sql;                            // One SELECT, with no closing semicolon.
  std::vector<query::Output> columns;         // The keys, then the figures.
  std::vector<lens::MemberRef> time_fields;   // Those that periods and buckets were applied to.
  std::vector<lens::MemberRef> tabled_times;  // Those of them that the calendar table cuts.
  std::vector<lens::EntityId> entities;       // Every entity that the SQL reads.
  // Those that it joins and that no index proves.
  JoinSteps unproven_steps;
  std::vector<std::size_t> inferred_joins;  // Those that it crosses.
  std::vector<std::string> notes;           // Whole sentences on what the reader could not guess.
};

// Entities whose rows are stale where their Freshness::row_flag is not true.
struct StaleRows {
  std::vector<lens::EntityId> hidden;
  std::vector<lens::EntityId> marked;  // A list or a breakdown gets a last column `stale`.
};

// What the SQL depends on beside the lens and the Query.
struct Setting {
  calendar::Date today;
  StaleRows stale;
  Spellings spellings;
  JoinSteps repeated;  // They turned out to meet several rows, as their joins allow.
};

// Checks the Query first. The non-answer is a decline, or an `ambiguous_reading` clarification
// whose options have a label and no question.
Outcome<Statement> write_sql(const lens::Lens& lens, const query::Query& query,
                             const Setting& setting);

// One row of one column: how many of the measured or listed rows that pass the Query's tests are
// stale, or are joined to a stale row, of one of `entities`.
Outcome<std::string> count_stale_sql(const lens::Lens& lens, const query::Query& query,
                                     const Setting& setting,
                                     const std::vector<lens::EntityId>& entities);

}  // namespace dst::sql
