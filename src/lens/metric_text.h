// The parts of a metric's definition as text, for people, models and the analyser.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "lens/lens.h"

namespace dst::lens {

// A simple metric's aggregate of `value`, as SQL.
std::string aggregate_sql(const Metric& metric, const std::string& value);

// What a cumulative, offset or conversion metric does to its operand: "over the last 7 days".
std::string move_text(const Lens& lens, const Metric& metric);

// Which rows a level takes: "at the last snapshot of a period".
std::string level_text(const Entity& entity, const Metric& metric);

// The metric under any cumulative and offset ones.
const Metric& unmoved(const Lens& lens, const Metric& metric);

// Whether it, or a metric that it is made of, passes.
bool any_part(const Lens& lens, const Metric& metric,
              const std::function<bool(const Metric&)>& passes);

// Whether one SELECT of aggregates over plain filters can say what it means.
bool is_plain_sql(const Lens& lens, const Metric& metric);

// The grain of `time` in a request for it; none if its times are not recorded by any.
calendar::Grain default_grain(const Lens& lens, MetricRef metric);

// Its filters and conditions, as SQL.
std::vector<std::string> filter_texts(const Lens& lens, const Metric& metric);

}  // namespace dst::lens
