// The keys of a metric that name grains, lengths of time and the members that date its rows.
#pragma once

#include "lens/load/build.h"

namespace dst::lens {

// Resolves them, once the metric's operands are bound. False after a fault.
bool bind_timing(Build& build, MetricRef at, const MetricSpec& spec);

}  // namespace dst::lens
