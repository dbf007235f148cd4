// The parts of a metric's definition as text, for people, models and the analyser.
#pragma once

#include <string>

#include "lens/lens.h"

namespace dst::lens {

// A simple metric's aggregate of `value`, as SQL.
std::string aggregate_sql(const Metric& metric, const std::string& value);

// What a cumulative or offset metric does to its operand: "over the last 7 days".
std::string move_text(const Lens& lens, const Metric& metric);

// Which rows a level takes: "at the last snapshot of a period".
std::string level_text(const Entity& entity, const Metric& metric);

// The metric under any cumulative and offset ones.
const Metric& unmoved(const Lens& lens, const Metric& metric);

// Whether it is, or is made of, a cumulative or offset metric.
bool moves_in_time(const Lens& lens, const Metric& metric);

}  // namespace dst::lens
