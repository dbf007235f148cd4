// Words that the writer's notes share.
#pragma once

#include <string>

#include "lens/lens.h"
#include "query/measures.h"
#include "query/stop.h"

namespace dst::sql {

// "The figure for MRR"
inline std::string the_figure_for(const lens::Lens& lens, const query::Measure& measure) {
  std::string name = query::spoken(measure.name);
  for (const lens::Metric& metric : lens.entities[measure.entity].metrics) {
    if (metric.name == measure.name && !metric.label.empty()) name = metric.label;
  }
  return "The figure for " + name;
}

}  // namespace dst::sql
