// An answer's natural picture, as a Vega-Lite specification that holds its own data.
#pragma once

#include <optional>

#include "answer/output/json_text.h"
#include "answer/response.h"

namespace dst::answer {

// Lines for a trend, bars for a breakdown or a comparison, a heat map for two breakdowns. None for
// one figure, a list, a cut-off result, or more marks than can be read.
std::optional<JsonObject> chart_of(const Response& response);

}  // namespace dst::answer
