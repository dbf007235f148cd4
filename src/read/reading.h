// A Plan in standard words, which the resolver reads back to the same Plan.
#pragma once

#include <string>

#include "plan/plan.h"
#include "language/en/vocabulary.h"

namespace dst::read {

using namespace en;

std::string reading_of(const lens::Lens& lens, const Vocabulary& vocabulary,
                       const plan::Plan& plan);

// A metric by a name that means nothing else in the lens.
std::string metric_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::EntityId entity, lens::MetricId metric);

}  // namespace dst::read
