// A metric's filter that reads {paths}, {time} or {a metric per a key}.
#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <utility>

#include "lens/load/build.h"

namespace dst::lens {

// A bound metric by its name, with the entities whose rows it measures and its SQL type.
struct BoundMetric {
  MetricRef metric;
  std::set<EntityId> measured;
  std::string sql_type;
};
using FindMetric = std::function<std::optional<BoundMetric>(const Text& name)>;

bool has_slots(Build& build, const Text& filter);

// Adds it to the metric: as one of its `filters` where plain SQL says the same, and else as one of
// its `conditions`. It must hold a meaning for each of `measured`. False after a fault.
bool add_condition(Build& build, const Text& filter, const std::set<EntityId>& measured,
                   const FindMetric& find_metric, Metric& metric);

}  // namespace dst::lens
