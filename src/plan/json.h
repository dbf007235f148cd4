// A Plan as JSON, by names, for traces and dst_explain.
#pragma once

#include <nlohmann/json_fwd.hpp>

#include "lens/lens.h"
#include "plan/plan.h"

namespace dst::plan {

// The Plan must be valid. Parts that it does not use are left out.
nlohmann::ordered_json to_json(const lens::Lens& lens, const Plan& plan);

}  // namespace dst::plan
