// The first half of the fidelity guard: nothing that code recognised may be lost.
#pragma once

#include <optional>
#include <string>

#include "model/fidelity/asked.h"
#include "model/fidelity/effect.h"

namespace dst::model::fidelity {

std::optional<std::string> find_loss(const lens::Lens& lens, const Asked& asked,
                                     const Effect& effect);

}  // namespace dst::model::fidelity
