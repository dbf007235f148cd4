// Which metrics a lens has, and which of them a name means.
#pragma once

#include <optional>
#include <vector>

#include "lens/load/build.h"

namespace dst::lens {

// Gives each entity its metrics, selected or not, with nothing bound. Returns their specs.
std::vector<std::vector<const MetricSpec*>> declare_metrics(Build& build);

// The operand that `user` names, as `metric` or `entity.metric`. Its own entity's comes first. None
// after a fault, and where `user` is not selected and the lens lacks the operand.
std::optional<MetricRef> find_operand(Build& build, MetricRef user, const Text& name);

}  // namespace dst::lens
