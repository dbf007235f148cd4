// The fidelity guard: a model's reading must keep all that code recognised in the question, add
// something for the unknown words, and add nothing else.
#pragma once

#include <optional>
#include <string>

#include "base/outcome.h"
#include "lens/lens.h"
#include "model/fidelity/effect.h"
#include "read/resolver.h"

namespace dst::model {

// The first fault, as a sentence for the model. With none, `findings` gains notes that say how the
// unknown words were read, and which meaning of a contested term was picked.
std::optional<std::string> check_fidelity(const lens::Lens& lens, const std::string& question,
                                          const read::Resolution& recognised,
                                          const fidelity::Effect& effect, Findings& findings);

}  // namespace dst::model
