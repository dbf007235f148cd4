// Finding the excluded metric that a Query gives, by what its figures mean.
#pragma once

#include <memory>
#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/meaning/columns.h"
#include "lens/lens.h"
#include "query/query.h"

namespace dst::guard {

// One that it names outright.
std::optional<lens::Reference> find_named_metric(const lens::Lens& lens, const query::Query& query);

// For a Query whose values nobody will check: a value that no row holds must not disguise a filter.
void drop_unstored_values(const lens::Lens& lens, query::Query& query, const ListValues& values);

// One that a figure, or a part of one, amounts to, wherever that stands. The Query must have passed
// the checker. Throws an Error if it is too much work.
Outcome<std::optional<lens::Reference>> find_meant_metric(
    const std::shared_ptr<const lens::Lens>& lens, const query::Query& query, Database& database,
    const ListValues& values);

}  // namespace dst::guard
