// The first half of the fidelity guard: nothing that code recognised may be lost.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/fidelity/effect.h"
#include "model/fidelity/question.h"

namespace dst::model::fidelity {

// The words that ask for a time bucket.
std::string_view words_for(plan::Bucket bucket);

// Whether a value, number, period or term of the question is this condition, or this value of it.
bool accounts_for(const Placed& placed, const Condition& condition, const std::string& value);

bool is_number_of(const read::Mention& mention, const std::string& number);

// Whether it is one of `wanted`, or the key or name of a wanted entity, or a key that points at it.
bool stands_for(const lens::Lens& lens, const Part& part,
                const std::vector<lens::Reference>& wanted);

std::optional<std::string> find_loss(const lens::Lens& lens, const Asked& asked,
                                     const Effect& effect);

}  // namespace dst::model::fidelity
