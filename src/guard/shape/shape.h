// The guards on what inspected SQL computes, and the one call that runs them all.
#pragma once

#include <memory>
#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/inspection.h"
#include "guard/meaning/columns.h"
#include "guard/scope/scope.h"
#include "lens/lens.h"
#include "lens/refusal.h"
#include "query/query.h"

namespace dst::guard {

// What is known of SQL beyond its tree.
struct Asked {
  std::optional<lens::Reference> named;  // An excluded metric that the lens let a question name.
  const query::Query* query = nullptr;   // If code wrote the SQL from one, this is judged instead.
  ListValues values;                     // Tells which filters of the Query pick the same rows.
};

// In order: scope; unless certified, `not_computable` result columns and rebuilt excluded metrics;
// for a model's SQL, joins that multiply a measure and skipped population filters (`declined` as
// `not_expressible`, with a message that tells the model what to change).
//
// Adds the `governed_shape` check to `findings`, failed where the lens serves the shape anyway.
// The lens's own definitions are analysed through `database` on first need, and kept for as long as
// `lens` lives.
std::optional<NonAnswer> check_sql(const std::shared_ptr<const lens::Lens>& lens,
                                   const Inspection& inspection, Author author, Database& database,
                                   Findings& findings, const lens::Carriers& carriers = {},
                                   const Asked& asked = {});

// Whether the SQL computes this metric, perhaps scaled, filtered further or broken down.
bool computes(const std::shared_ptr<const lens::Lens>& lens, const Inspection& inspection,
              const lens::Reference& metric, Database& database);

}  // namespace dst::guard
