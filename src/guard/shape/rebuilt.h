// Finding the excluded metric that a query rebuilds from raw columns.
#pragma once

#include <memory>
#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/inspection.h"
#include "lens/lens.h"

namespace dst::guard {

// With `strictly`, a query that might rebuild one counts as rebuilding it.
Outcome<std::optional<lens::Reference>> find_rebuilt_metric(
    const std::shared_ptr<const lens::Lens>& lens, const Inspection& inspection, bool strictly,
    Database& database);

}  // namespace dst::guard
