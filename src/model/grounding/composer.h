// A model's wording of a result, served only if its figures trace to the rows.
#pragma once

#include <string>

#include "base/outcome.h"
#include "lens/lens.h"
#include "model/grounding/grounding.h"
#include "model/model.h"

namespace dst::model {

struct Wording {
  std::string text;  // The caller adds the notes of its Findings.
  // `composition` is `model` if this passed. If not it is `fallback`, and code wrote the text.
  Check grounding;
};

// Asks for a sentence, and once more with the failure named. On a Failure no prose was ever seen:
// the caller keeps code's own sentence.
Result<Wording> compose(Model& model, const lens::Lens& lens, const std::string& question,
                        const Evidence& evidence);

}  // namespace dst::model
