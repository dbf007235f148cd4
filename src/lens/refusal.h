// The one refusal for a metric that the lens leaves out, whichever way it was reached.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "base/outcome.h"
#include "lens/lens.h"

namespace dst::lens {

enum class Door { name, shape };

// The lenses that the caller may use and that select a metric of this name.
using Carriers = std::function<std::vector<std::string>(const std::string& metric)>;

// `excluded_metric` or `excluded_shape`, with the metric's name as `term`.
NonAnswer refuse_excluded(const Lens& lens, const Metric& metric, Door door,
                          std::vector<std::string> carriers = {});

// `not_computable`, for a question or a result column that names the measure.
NonAnswer refuse_not_computable(const Lens& lens, const NotComputable& entry);

NonAnswer refuse_not_for(const Lens& lens, const NotFor& entry);

// Whole sentences on one of Entity::unsound_columns.
std::string retyped_column(const Lens& lens, const Entity& entity, const std::string& column);

}  // namespace dst::lens
