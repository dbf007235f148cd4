// Whether a model's SQL keeps to the populations of the entities that it reads.
#pragma once

#include <memory>
#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/select.h"
#include "lens/lens.h"

namespace dst::guard {

// Declines SQL that reads a table without its population filter. It runs nothing.
std::optional<NonAnswer> check_population_filters(const std::shared_ptr<const lens::Lens>& lens,
                                                  const Select& select, Database& database);

// Declines SQL that would keep rows of an excluded parent. Where the SQL does not join the parent,
// a read finds whether there are any.
std::optional<NonAnswer> check_cascades(const std::shared_ptr<const lens::Lens>& lens,
                                        const Select& select, Database& database);

}  // namespace dst::guard
