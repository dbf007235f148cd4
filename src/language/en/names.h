// What a reading calls the things of a lens: for each, words that can mean nothing else.
#pragma once

#include <string>

#include "language/en/vocabulary.h"
#include "lens/lens.h"

namespace dst::en {

// In the singular.
std::string entity_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::EntityId entity);

std::string member_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::MemberRef member);

std::string metric_words(const lens::Lens& lens, const Vocabulary& vocabulary,
                         lens::EntityId entity, lens::MetricId metric);

std::string term_words(const lens::Term& term);

}  // namespace dst::en
