// Finding the excluded metric that SQL rebuilds from raw columns, where code did not write it.
#pragma once

#include <memory>
#include <optional>

#include "base/database.h"
#include "base/outcome.h"
#include "guard/inspection.h"
#include "lens/lens.h"

namespace dst::guard {

// SQL that might rebuild one counts as rebuilding it.
Outcome<std::optional<lens::Reference>> find_rebuilt_metric(
    const std::shared_ptr<const lens::Lens>& lens, const Inspection& inspection,
    Database& database);

}  // namespace dst::guard
