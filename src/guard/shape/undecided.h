// Where a model's SQL is too obscure to tell whether it rebuilds a metric.
#pragma once

#include "guard/formula/formula.h"
#include "guard/formula/pattern.h"
#include "guard/inspection.h"

namespace dst::guard {

bool reads_all_columns(const Inspection& inspection, const Pattern& metric);

// Whether the figure does something unknown to just what the metric is made from.
bool could_hide(const Formula& figure, const Pattern& metric);

}  // namespace dst::guard
