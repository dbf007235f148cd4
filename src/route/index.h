// The words by which the router finds a lens. They are saved when the lens is applied, so that a
// question loads only the lenses that could read it.
#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "calendar/calendar.h"
#include "lens/lens.h"

namespace dst::route {

using Stems = std::set<std::string>;

struct IndexWords {
  Stems names;    // Of all that the lens defines or refuses.
  Stems anchors;  // Of its prose, where that is no name.
  Stems sources;  // The first word of each source system's name.
};

IndexWords index_words(const lens::Lens& lens);

// The lens without what no reading and no gate depends on. Equal ones are a Family.
lens::Lens without_identity(lens::Lens lens);

// The texts that say what a lens is for, the most telling first.
std::vector<std::string> anchors(const lens::Lens& lens);

// Of every word in the text.
Stems all_stems(std::string_view text);

// Of the words that are no grammar or filler.
Stems content_stems(std::string_view text);

// The same without periods and numbers: what a question is about.
Stems subject_stems(std::string_view question, calendar::Date today);

// The declared names of an entity, a member or a metric, as words.
std::vector<std::string> names_of(const lens::Lens& lens, const lens::Reference& reference);

bool names_a_source(std::string_view question, const lens::Lens& lens);

}  // namespace dst::route
