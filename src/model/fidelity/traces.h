// Whether one part of a reading is the trace of one mention.
#pragma once

#include <string>
#include <vector>

#include "model/fidelity/effect.h"

namespace dst::model::fidelity {

// Whether a value, number, period or term of the question is this condition, or this value of it.
bool accounts_for(const read::Mention& mention, const Condition& condition,
                  const std::string& value);

bool is_number_of(const read::Mention& mention, const std::string& number);

// Whether it is one of `wanted`, or the key or name of a wanted entity, or a key that points at it.
bool stands_for(const lens::Lens& lens, const Part& part,
                const std::vector<lens::Reference>& wanted);

bool is_end_of(const calendar::Period& period, const Condition& condition);

}  // namespace dst::model::fidelity
